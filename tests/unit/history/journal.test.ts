import { describe, expect, test } from 'vitest';
import { Lines } from '../../../src/history/journal/lines.ts';
import { momentAt } from '../../../src/history/journal/moment.ts';
import { type Asker, askerNamed } from '../../../src/history/journal/place.ts';
import { HERE, MemoryJournal, MINUTE, T0 } from './journals.ts';

const minute = (count: number) => T0 + count * MINUTE;
const iso = (count: number) => new Date(minute(count)).toISOString();

function idsAt(journal: MemoryJournal, count: number, asker: Asker = HERE) {
  return momentAt(journal.lines(), asker, minute(count))
    ?.line.tree.sessions.map(({ id }) => id)
    .join('');
}

test('writes a tree for a new shape, boot or clock, a heartbeat when one is due, and else nothing', () => {
  const journal = new MemoryJournal();
  expect([
    journal.record(minute(0), 'ab'),
    journal.record(minute(0.5), 'ba'),
    journal.record(minute(1), 'ab'),
    journal.record(minute(60), 'ab'),
    journal.record(minute(60), 'a'),
    journal.record(minute(30), 'a'),
    journal.record(minute(30), 'a'),
    journal.record(minute(30), 'a', { ...HERE, boot: 'boot-1' }),
  ]).toEqual(['tree', 'nothing', 'heartbeat', 'heartbeat', 'tree', 'tree', 'nothing', 'tree']);
});

test('CRLF, blank lines, spaces and a byte-order mark read like a clean file', () => {
  const [clean, messy] = [new MemoryJournal(), new MemoryJournal()];
  for (const [count, ids] of ['a', 'a', 'b'].entries()) clean.record(minute(count), ids);
  messy.append(`\ufeff${clean.bytes.toString().replaceAll('\n', '\r\n\r\n').replaceAll('":', '": ').trimEnd()}`);
  const recorded = { at: iso(0), confirmed_until: iso(2), next_change: iso(2), gap: false };
  expect(momentAt(messy.lines(), HERE, minute(1))?.recorded).toEqual(recorded);
  expect(messy.record(minute(2), 'b')).toBe('nothing');
  expect([...messy.warnings]).toEqual([]);
});

test('the heartbeats of a damaged tree confirm no other tree, and the next record repairs it', () => {
  const journal = new MemoryJournal();
  for (const [count, ids] of ['a', 'b', 'b', 'b'].entries()) journal.record(minute(count), ids);
  journal.bytes = Buffer.from(journal.bytes.toString().replace('"codex:b"', '7'));
  expect(momentAt(journal.lines(), HERE, minute(2.5))?.recorded).toMatchObject({ confirmed_until: iso(0), gap: true });
  expect([...journal.warnings]).toEqual(['journal: skipped lines that are torn or damaged']);
  expect(journal.record(minute(3), 'b')).toBe('tree');
});

describe('a shared journal', () => {
  const sandbox = { ...HERE, pid_namespace: 'pid:[4026532002]' };
  const journal = new MemoryJournal();
  journal.record(minute(0), 'a');
  journal.record(minute(0), 's', sandbox);
  journal.record(minute(0), 'm', { ...HERE, machine: 'other' });

  test.each([
    ['each namespace its own', HERE, 'a'],
    ['each namespace its own', sandbox, 's'],
    ['a third namespace nothing', { ...HERE, pid_namespace: 'pid:[4026532003]' }, undefined],
    ['a third machine nothing', { ...HERE, machine: 'third' }, undefined],
    ['a namespace its own after a reboot', { ...HERE, boot: 'boot-1' }, 'a'],
    ['the initial namespace no other', { ...HERE, boot: 'boot-1', pid_namespace: 'pid:[4026531836]' }, undefined],
    ['a machine that is asked for', askerNamed('Other.example.org'), 'm'],
    ['a namespace that is asked for', askerNamed('box/4026532001'), 'a'],
  ])('gives %s', (_name, asker, ids) => {
    expect(idsAt(journal, 1, asker)).toBe(ids);
  });

  test('answers with a warning when a reboot has renumbered the namespace', () => {
    const alone = new MemoryJournal();
    const rebooted = { ...sandbox, boot: 'boot-1' };
    alone.record(minute(0), 'a');
    alone.record(minute(1), '', rebooted);
    expect(momentAt(alone.lines(), rebooted, minute(0.5))?.recorded).toMatchObject({ next_change: iso(1), gap: true });
    expect([...alone.warnings].join()).toContain('recorded on box/4026532001');
  });
});

describe('a terabyte of copied lines', () => {
  const source = new MemoryJournal();
  for (const [count, ids] of [...'aabb'].entries()) source.record(minute(count), ids);
  const originals = source.bytes.toString().split('\n');
  const [WIDTH, COUNT] = [1024, 1e9];

  function virtualJournal(treeEvery: number) {
    const original = (index: number) =>
      originals[2 * (Math.floor(index / treeEvery) % 2) + Math.sign(index % treeEvery)];
    const lineAt = (index: number) =>
      `${original(index)
        .replace(/2027[^"]+/, iso(index))
        .padEnd(WIDTH - 1)}\n`;
    let bytesRead = 0;
    const read = (start: number, length: number) => {
      bytesRead += length;
      const indexes = Array.from({ length: length / WIDTH + 2 }, (_, step) => Math.floor(start / WIDTH) + step);
      return Buffer.from(indexes.map(lineAt).join('')).subarray(start % WIDTH, (start % WIDTH) + length);
    };
    return {
      lines: new Lines({ path: 'journal', size: WIDTH * COUNT, read }, expect.fail),
      bytesRead: () => bytesRead,
    };
  }

  test.each([
    [1, { at: iso(123_456_789), confirmed_until: iso(123_456_790), next_change: iso(123_456_790) }],
    [1000, { at: iso(123_456_000), confirmed_until: iso(123_457_000), next_change: iso(123_457_000) }],
    [100_000, { at: iso(123_400_000), confirmed_until: iso(123_500_000), next_change: iso(123_500_000) }],
    [COUNT, { at: iso(0), confirmed_until: iso(COUNT - 1), next_change: null }],
  ])('with a tree in every %i is answered from a few megabytes', (treeEvery, recorded) => {
    const { lines, bytesRead } = virtualJournal(treeEvery);
    expect(momentAt(lines, HERE, minute(123_456_789.5))?.recorded).toEqual({ ...recorded, gap: false });
    expect(bytesRead()).toBeLessThan(6 << 20);
  });
});
