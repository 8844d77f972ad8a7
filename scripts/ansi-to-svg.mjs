// Turns coloured terminal output, on standard input, into a picture.
import { readFileSync } from 'node:fs';

const COLORS = { 2: '#8b949e', 31: '#ff7b72', 32: '#7ee787', 33: '#e3b341', 36: '#79c0ff' };
const [CELL, ROW, MARGIN] = [8.4, 17, 16];
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function spans(line) {
  let column = 0;
  return `0m${line}`.split('\u001b[').map((piece) => {
    const [, code, text] = /^(\d+)m(.*)$/s.exec(piece);
    const style = code === '1' ? ' font-weight="bold"' : COLORS[code] ? ` fill="${COLORS[code]}"` : '';
    const x = (MARGIN + CELL * column).toFixed(1);
    column += text.length;
    return text && `<tspan x="${x}"${style}>${escaped(text)}</tspan>`;
  });
}

const lines = readFileSync(0, 'utf8').trimEnd().split(/\r?\n/);
const [width, height] = [80 * CELL + 2 * MARGIN, lines.length * ROW + 2 * MARGIN];
console.log(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-size="14" fill="#e6edf3"
  font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" xml:space="preserve">
<title>whostarted tree, and whostarted orphans</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${lines.map((line, row) => `<text y="${MARGIN + ROW * row + 13}">${spans(line).join('')}</text>`).join('\n')}
</svg>`);
