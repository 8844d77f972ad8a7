// The journal and its lock on a real file system.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { appendLook } from '../../../src/history/journal/append.ts';
import { momentAt } from '../../../src/history/journal/moment.ts';
import { lastRecord, readJournal } from '../../../src/history/journal/open.ts';
import { prune } from '../../../src/history/journal/prune.ts';
import { withLock } from '../../../src/history/lock.ts';
import { HERE, MemoryJournal, MINUTE, session, snapshotOf, T0 } from './journals.ts';

let folder: string;
let path: string;
beforeEach(() => {
  folder = fs.mkdtempSync(`${tmpdir()}/journal-`);
  path = `${folder}/sessions-tree.jsonl`;
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

const ignore = () => {};
const record = (time: number, ...rows: ReturnType<typeof session>[]) =>
  readJournal(path, ignore, (lines) =>
    appendLook(lines, {
      place: HERE,
      time,
      heartbeatMs: MINUTE,
      shaped: snapshotOf(...rows),
      snapshot: () => snapshotOf(...rows),
    }),
  );
const moment = (time: number) => readJournal(path, ignore, (lines) => momentAt(lines, HERE, time));
const pruneBefore = (cut: number, now: number) =>
  readJournal(path, ignore, ({ file }) => prune(file, cut, now, ignore));

test('a journal cut at any byte keeps its whole lines, and takes the next record', () => {
  record(T0, session('a'));
  const first = fs.statSync(path).size;
  record(T0 + MINUTE, session('é'));
  const bytes = fs.readFileSync(path);
  const property = fc.property(fc.integer({ min: first, max: bytes.length - 2 }), (cut) => {
    fs.writeFileSync(path, bytes.subarray(0, cut));
    expect(record(T0 + 2 * MINUTE, session('é'))).toBe('tree');
    expect([0, 1, 2].map((count) => moment(T0 + count * MINUTE)?.line.tree.sessions[0]?.id)).toEqual(['a', 'a', 'é']);
  });
  fc.assert(property, { seed: 5, numRuns: 20 });
});

test('a tree of megabytes is read back, and one over the limit is refused', () => {
  record(T0, session('a', { title: 'x'.repeat(3 << 20) }));
  record(T0 + MINUTE, session('b'));
  expect(() => record(T0 + 2 * MINUTE, session('c', { title: 'x'.repeat(16 << 20) }))).toThrow('larger than 16 MiB');
  expect(moment(T0)?.line.tree.sessions[0]?.title).toHaveLength(3 << 20);
  expect(lastRecord(path, HERE, ignore)).toMatchObject({ time: T0 + MINUTE, heartbeat_ms: MINUTE });
});

test('a gigabyte with no newline is refused, and left as it is', () => {
  fs.writeFileSync(path, '');
  fs.truncateSync(path, 1 << 30);
  expect(() => moment(T0)).toThrow('longer than 16 MiB');
  expect(() => record(T0)).toThrow('longer than 16 MiB');
  expect(fs.statSync(path).size).toBe(1 << 30);
});

test('pruning changes no answer from the cut on, and keeps the lines of a newer version', () => {
  const newer = '{"version":2,"at":"2020-01-01T00:00:00Z"}\n';
  const step = fc.tuple(fc.integer({ min: -2, max: 4 }), fc.constantFrom('a', 'a', 'a', 'b'), fc.boolean());
  const property = fc.property(fc.array(step, { size: 'max', maxLength: 30 }), fc.nat(30), (steps, cutMinute) => {
    const journal = new MemoryJournal();
    journal.append(newer);
    let time = T0;
    for (const [minutes, ids, isOurs] of steps) {
      time += minutes * MINUTE;
      journal.record(time, ids, isOurs ? HERE : { ...HERE, machine: 'other' });
    }
    fs.writeFileSync(path, journal.bytes);
    const cut = T0 + cutMinute * MINUTE;
    // Where the clock was set back, an old line that a dropped one overlapped may have been the nearest.
    const answers = () =>
      [0, 0.5, 3, 10].map((minutes) => {
        const found = moment(cut + minutes * MINUTE);
        return found && !found.recorded.gap ? [found.line.tree, found.recorded] : null;
      });
    const before = answers();
    pruneBefore(cut, cut + 5 * MINUTE);
    expect(answers()).toEqual(before);
    expect(fs.readFileSync(path, 'utf8').startsWith(newer)).toBe(true);
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

test('pruning leaves the tree in force at the cut, privately, and a failure leaves everything', () => {
  for (const [count, id] of [...'abbbbc'].entries()) record(T0 + count * MINUTE, session(id));
  const [cut, now, before] = [T0 + 3.5 * MINUTE, T0 + 9 * MINUTE, fs.readFileSync(path)];
  const failWhileCopying = () => fs.existsSync(`${path}.draft`) && expect.fail('lock lost');
  expect(() => readJournal(path, ignore, ({ file }) => prune(file, cut, now, failWhileCopying))).toThrow('lock lost');
  expect(fs.readFileSync(path)).toEqual(before);

  expect(pruneBefore(cut, now)).toBe(before.length - fs.statSync(path).size);
  expect(fs.readFileSync(path, 'utf8').match(/(?<=T00:0)\d(?=:00)/g)).toEqual(['1', '3', '4', '5']);
  expect(fs.statSync(path).mode & 0o777).toBe(0o600);
  expect(pruneBefore(cut, now)).toBe(0);
});

test('holders of the lock take turns', async () => {
  const order: string[] = [];
  const hold = async () => {
    order.push('in');
    await pause(2);
    order.push('out');
  };
  await Promise.all(Array.from({ length: 8 }, () => withLock(folder, 'here', hold)));
  expect(order.join('')).toBe('inout'.repeat(8));
  expect(fs.readdirSync(folder)).toEqual([]);
});

test('a holder that stalls loses the lock, and may not write', async () => {
  const stalled = withLock(folder, 'elsewhere', async (renew) => {
    expect(await withLock(folder, 'here', async () => 'taken', 300)).toBe('taken');
    renew();
  });
  await expect(stalled).rejects.toThrow('another has taken over');
});
