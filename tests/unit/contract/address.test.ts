import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addressOf, isId, machineName, parseAddress, partsOf } from '../../../src/contract/address.ts';
import { anyText, forAll } from '../seeded.ts';

describe('an address, read on the machine "here"', () => {
  it.each([
    ['codex:01a2', 'codex:01a2'],
    ['claude-code:7f3a/a3c5', 'claude-code:7f3a/a3c5'],
    ['codex:01a2@box', 'codex:01a2@box'],
    ['codex:01a2@HERE.example.com', 'codex:01a2'],
    ['sc:box:codex:01a2', 'codex:01a2@box'],
    ['sc:here:codex:01a2', 'codex:01a2'],
    ['sc:box:other:a:b', 'other:a:b@box'],
  ])('%s is %s', (text, address) => expect(parseAddress(text, 'here')).toBe(address));

  it.each([
    '',
    'alice',
    'codex:',
    ':01a2',
    'Codex:01a2',
    'codex:../../x',
    'codex:a b',
    'codex:a\n',
    'codex:a@',
    'sc:box:agent:bob',
    'sc:box:codex',
  ])('%j is none', (text) => expect(parseAddress(text, 'here')).toBeNull());

  it('comes apart into what it was made of', () => {
    const name = fc.stringMatching(/^[a-z]{6}[a-z0-9_-]{0,9}$/);
    const parts = fc.record({ harness: name, id: fc.stringMatching(/^\w[\w.:-]{0,40}$/), machine: fc.option(name) });
    forAll(parts, ({ harness, id, machine }) =>
      expect(partsOf(parseAddress(addressOf(harness, id, machine), 'here') ?? '')).toEqual({ harness, id, machine }),
    );
  });
});

it('an id cannot leave its folder', () =>
  forAll(fc.oneof(anyText, fc.string({ unit: fc.constantFrom('.', '/', 'a', '\0') })), (text) =>
    expect(isId(text) && /^\.|[/\0]/.test(text)).toBe(false),
  ));

it('an id is 200 characters at most', () =>
  expect([200, 201, 1 << 20].map((n) => isId('a'.repeat(n)))).toEqual([true, false, false]));

it('a machine is named as supercode names it', () => expect(machineName("Ann's Mac.local")).toBe('ann-s-mac'));
