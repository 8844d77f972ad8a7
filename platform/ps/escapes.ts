// In the C locale both programs spell out every byte that is not printable ASCII.
import { isUtf8 } from 'node:buffer';

/** `M-C`, `M^B` or `\240`, as vis(3) writes a high byte. FreeBSD puts a backslash before the `M`. */
const VIS_BYTE = /\\?M-[!-~]|\\?M\^[?-_]|\\240/g;
const VIS_BYTES = new RegExp(`(?:${VIS_BYTE.source}){2,}`, 'g');
const LSOF_ESCAPE = /(?:\\x[\da-f]{2})+|\\[\\bfnrt]/g;

function highByte(escaped: string): number {
  if (escaped === '\\240') return 0o240;
  const code = escaped.charCodeAt(escaped.length - 1);
  return 0x80 | (escaped.at(-2) === '^' ? code ^ 0x40 : code);
}

/** Plain text can look like an escape, as in `LLM-Chat`, so only runs that spell UTF-8 are taken for one. */
export const unescapePs = (text: string): string =>
  text
    .replace(VIS_BYTES, (run) => {
      const bytes = Buffer.from(run.match(VIS_BYTE)?.map(highByte) ?? []);
      return isUtf8(bytes) ? bytes.toString() : run;
    })
    .replaceAll('\\011', '\t')
    .replaceAll('\\012', '\n');

export const unescapeLsof = (name: string): string =>
  name.replace(LSOF_ESCAPE, (escaped) =>
    escaped[1] === 'x' ? Buffer.from(escaped.replaceAll('\\x', ''), 'hex').toString() : JSON.parse(`"${escaped}"`),
  );
