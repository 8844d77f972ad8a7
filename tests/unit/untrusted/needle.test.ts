import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Needle } from '../../../src/untrusted/needle.ts';
import { forAll } from '../seeded.ts';

const TEXTS = ['"name":"Bash"', '"type":"ai-title"', '"role":"assistant"', '"cwd":"', 'A', '_a_a_a_a_', 'x'.repeat(40)];

it.each(TEXTS)('finds %s wherever a plain search does, among pieces of it', (text) => {
  const piece = fc.tuple(fc.nat(text.length), fc.nat(text.length)).map(([from, to]) => text.slice(from, to));
  const pieces = fc.array(fc.oneof(piece, fc.constantFrom(text, 'é', '\n')));
  forAll(fc.tuple(pieces, fc.nat(80)), ([parts, from]) => {
    const [bytes, needle] = [Buffer.from(parts.join('')), new Needle(text)];
    expect([needle.firstIn(bytes, from), needle.lastIn(bytes, from), needle.lastIn(bytes)]).toEqual([
      bytes.indexOf(text, from),
      bytes.lastIndexOf(text, from),
      bytes.lastIndexOf(text),
    ]);
  });
});
