import { describe, expect, it } from 'vitest';
import { escapeControls, safeJson, shellQuote } from '../../../src/untrusted/escape.ts';
import { anyText, forAll } from '../seeded.ts';

describe('text for a terminal', () => {
  it.each([
    ['a\nb\tc\r', 'a\\nb\\tc\\r'],
    ['\u001b[2J', '\\u001b[2J'],
    ['\u009b31m', '\\u009b31m'],
    ['\u202egnp.exe', '\\u202egnp.exe'],
    ['修复 café 🚀', '修复 café 🚀'],
  ])('shows %j as %s', (text, shown) => expect(escapeControls(text)).toBe(shown));

  it('never holds a control character', () =>
    forAll(anyText, (text) => expect(escapeControls(text) + safeJson(text)).not.toMatch(/\p{Cc}/u)));

  it('is the same value again when it is JSON', () =>
    forAll(anyText, (text) => expect(JSON.parse(safeJson({ text }, 2))).toEqual({ text })));
});

it.each([
  ['/usr/bin/node', '/usr/bin/node'],
  ['', "''"],
  ["it's $HOME", `'it'\\''s $HOME'`],
])('a shell gets %j as %s', (word, quoted) => expect(shellQuote(word)).toBe(quoted));
