// C0 and C1 controls, and the characters that reorder or break a line of text.
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNSAFE = /[\u0000-\u001f\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const SHORT: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Makes text safe to show in a terminal. */
export const escapeControls = (text: string): string =>
  text.replace(UNSAFE, (character) => SHORT[character] ?? unicodeEscape(character));

/** JSON that is safe to show too: `JSON.stringify` escapes only the C0 controls. */
export const safeJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(UNSAFE, (character) =>
    character === '\n' ? character : unicodeEscape(character),
  );

/** One word of a POSIX shell command. */
export const shellQuote = (text: string): string =>
  /^[\w@+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
