// Lines are made of parts, and turned into text in one place: that is where they are escaped, fitted and coloured.
import { styleText } from 'node:util';
import { escapeControls } from '../../untrusted/escape.ts';
import type { Screen } from './output.ts';
import { widthOf } from './width.ts';

export type Style = 'bold' | 'dim' | 'green' | 'yellow' | 'red' | 'cyan';

export interface Part {
  text: string;
  style?: Style;
  /** Which end may be cut off when the line is too long. */
  cut?: 'start' | 'end';
  /** Stays after a cut, as a closing quote does. */
  suffix?: string;
}

/** Parts are joined with nothing between them. False and empty ones are left out. */
export type Line = readonly (Part | string | false | null | undefined)[];

const SHORTEST = 8;

export function renderLine(line: Line, { width, hasColor }: Screen): string {
  const parts = line.flatMap((part) => {
    const { text, style, cut, suffix = '' }: Part = typeof part === 'object' && part ? part : { text: part || '' };
    const safe = escapeControls(text);
    return safe ? { text: safe, style, cut, suffix, width: widthOf(safe) } : [];
  });
  const flexible = parts.filter(({ cut }) => cut).sort((a, b) => a.width - b.width);
  let room = parts.reduce((left, part) => left - part.suffix.length - (part.cut ? 0 : part.width), width);
  // The shortest parts are served first, and leave what they do not need to the others.
  flexible.forEach((part, index) => {
    const share = Math.max(SHORTEST, Math.floor(room / (flexible.length - index)));
    if (part.width > share) part.text = shorten(part.text, share, part.cut);
    room -= Math.min(part.width, share);
  });
  return parts
    .map(({ text, suffix, style }) =>
      hasColor && style ? styleText(style, text + suffix, { validateStream: false }) : text + suffix,
    )
    .join('');
}

function shorten(text: string, width: number, cut: Part['cut']): string {
  const indent = /^ */.exec(text)?.[0] ?? '';
  const characters =
    cut === 'start' ? [...text.slice(-2 * width)].reverse() : [...text.slice(indent.length, 2 * width)];
  let used = indent.length + 1;
  const kept = characters.filter((character) => {
    used += widthOf(character);
    return used <= width;
  });
  return cut === 'start' ? `${indent}…${kept.reverse().join('')}` : `${indent}${kept.join('')}…`;
}

/** Breaks a sentence at spaces. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && joined.length <= width) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}
