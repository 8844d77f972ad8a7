// Seeking against a model that keeps every record in a list and knows nothing of ids, clocks or leaps.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REACH } from '../../../src/history/journal/lines.ts';
import { momentAt } from '../../../src/history/journal/moment.ts';
import { timeline } from '../../../src/history/journal/timeline.ts';
import { HERE, MemoryJournal, MINUTE, NO_REACH, T0 } from './journals.ts';

interface Noted {
  time: number;
  boot: string;
  ids: string;
  isTree: boolean;
  heartbeatMs: number;
}

const weighted = <T>(...choices: [number, fc.Arbitrary<T>][]) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));

const event = fc.record({
  seconds: weighted([12, fc.integer({ min: 0, max: 120 })], [1, fc.integer({ min: -900, max: 900 })]),
  ids: weighted<string | null>([6, fc.constant(null)], [1, fc.constantFrom('', 'a', 'ab', 'c')]),
  heartbeatMs: weighted([12, fc.constant(MINUTE)], [1, fc.constantFrom(1000, 5 * MINUTE)]),
  accident: weighted<string>(
    [4, fc.constant('none')],
    [1, fc.constantFrom('reboot', 'torn', 'newer', 'blank', 'other machine', 'other namespace')],
  ),
});
const events = fc.array(event, { maxLength: 80, size: 'max' });

function play(script: typeof events extends fc.Arbitrary<infer T> ? T : never) {
  const journal = new MemoryJournal();
  const noted: Noted[] = [];
  let [time, ids, place] = [T0, 'a', HERE];
  const record = (heartbeatMs: number) => {
    const written = journal.record(time, ids, place, heartbeatMs);
    if (written !== 'nothing') noted.push({ time, boot: place.boot, ids, isTree: written === 'tree', heartbeatMs });
  };
  for (const { seconds, accident, heartbeatMs, ...next } of script) {
    time += 1000 * seconds;
    ids = next.ids ?? ids;
    if (accident === 'reboot') place = { ...place, boot: `${place.boot}+` };
    if (accident === 'torn') journal.append('{"version":1,"kind":"tree","at":"2027-01-02T00:\n');
    if (accident === 'newer') journal.append('{"version":2,"kind":"tree","at":"2027-01-02T00:10:00Z"}\n');
    if (accident === 'blank') journal.append('\r\n');
    if (accident === 'other machine') journal.record(time - 7 * MINUTE, 'm', { ...HERE, machine: 'other' });
    if (accident === 'other namespace') journal.record(time, 'n', { ...place, pid_namespace: 'pid:[4026532002]' });
    record(heartbeatMs);
  }
  return { journal, noted, place };
}

const isFresh = (one: Noted, time: number) => one.time <= time && time <= one.time + 2 * one.heartbeatMs;
const confirms = (one: Noted, next?: Noted) => next?.boot === one.boot && isFresh(one, next.time);
const iso = (time: number) => new Date(time).toISOString();

function naive(noted: Noted[], time: number) {
  const passes = noted.filter((one, index) => {
    const next = noted[index + 1];
    return one.time <= time && !(next && one.time <= next.time && next.time <= time);
  });
  const last = passes.findLast((one) => isFresh(one, time)) ?? passes.toSorted((a, b) => a.time - b.time).at(-1);
  if (!last) return null;
  const index = noted.indexOf(last);
  let end = index;
  while (confirms(noted[end], noted[end + 1]) && !noted[++end].isTree);
  const change = noted.slice(index + 1).find(({ isTree }) => isTree);
  const next = noted[index + 1];
  return {
    ids: last.ids,
    at: iso(noted.slice(0, index + 1).findLast(({ isTree }) => isTree)?.time ?? Number.NaN),
    confirmed_until: iso(noted[end].time),
    next_change: change ? iso(change.time) : null,
    gap: time !== last.time && !(next ? confirms(last, next) : isFresh(last, time)),
  };
}

test.each([
  ['read line by line', REACH],
  ['leaping wherever it can', { ...NO_REACH, tree: 2000 }],
])('a moment agrees with the model, %s', (_name, reach) => {
  const property = fc.property(events, fc.array(fc.nat(), { minLength: 8, maxLength: 8 }), (script, picks) => {
    const { journal, noted, place } = play(script);
    for (const pick of picks) {
      const time = (noted[pick % noted.length]?.time ?? T0) + [0, -1, 1, 30_000, 121_000][pick % 5];
      const moment = momentAt(journal.lines(reach), place, time);
      const ids = moment?.line.tree.sessions.map(({ id }) => id).join('');
      expect(moment && { ids, ...moment.recorded }).toEqual(naive(noted, time));
    }
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test('a timeline shows a session exactly where two records confirm it', () => {
  const property = fc.property(events, fc.nat(1800), fc.nat(3600), (script, start, length) => {
    const { journal, noted, place } = play(script);
    const window = { from: T0 + 1000 * start, to: T0 + 1000 * (start + length) };
    const { sessions, gaps } = timeline(journal.lines({ ...NO_REACH, tree: 2000 }), place, window);
    for (let time = window.from + 500; time < window.to; time += 47_000) {
      const holds = ({ from, to }: { from: string; to: string }) => from <= iso(time) && iso(time) <= to;
      const inForce = noted.filter((one, index) => {
        const next = noted[index + 1];
        return one.time <= time && (next ? confirms(one, next) && time <= next.time : isFresh(one, window.to));
      });
      const shown = sessions.filter(({ spans }) => spans.some(holds)).map(({ id }) => id);
      expect(new Set(shown)).toEqual(new Set(inForce.flatMap(({ ids }) => [...ids])));
      expect(gaps.some(holds)).toBe(inForce.length === 0);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});
