import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LaunchJournal } from '../../../src/lineage/launches/journal.ts';
import { parseLaunch } from '../../../src/lineage/launches/launch.ts';
import { parseFields } from '../../../src/untrusted/fields.ts';
import { forAll } from '../seeded.ts';
import { damaged, folderOf, jsonLines } from './captures.ts';

const LINE = { at: '2027-01-02T03:00:00Z', kind: 'start', by: 'pi:a', harness: 'codex', session: 'b', pane: 'p-12' };
const AT = 1798858800000;

function journalOf(...texts: string[]) {
  const warnings: string[] = [];
  const folders = texts.map((text) => folderOf({ 'launches.jsonl': text }));
  const warn = (warning: string) => warnings.push(warning.replace(/^\S+ /, ''));
  return { journal: new LaunchJournal(folders, 'here', warn), warnings };
}

describe('a line', () => {
  it.each([
    [{}, {}],
    [{ at: AT }, {}],
    [{ at: '2027-01-02T04:00:00.000+01:00' }, {}],
    [{ kind: undefined, note: 'more' }, {}],
    [{ kind: null }, {}],
    [{ kind: 'resume' }, { kind: 'resume' }],
    [{ by: null }, { by: null }],
    [{ by: 'sc:here:pi:a' }, {}],
    [{ by: 'alice' }, { by: undefined }],
    [{ by: '' }, { by: undefined }],
    [{ by: undefined }, { by: undefined }],
    [
      { session: '', harness: '' },
      { session: null, harness: null },
    ],
    [{ pane: null }, { pane: null }],
  ])('with %j is read', (change, read) =>
    expect(parseLaunch({ ...LINE, ...change }, 'here')).toEqual({ ...LINE, at: AT, ...read }),
  );

  it.each([
    { at: undefined },
    { at: AT / 1000 },
    { at: '01/02/2027' },
    { kind: 'stop' },
    { session: null, pane: null },
    { session: '../../x' },
    { harness: 'Codex' },
    { harness: 'codex:x@box' },
  ])('with %j is no launch', (change) => expect(parseLaunch({ ...LINE, ...change }, 'here')).toBeNull());

  it('names no other starter, whatever a field holds', () =>
    forAll(damaged(Buffer.from(JSON.stringify(LINE))), (bytes) =>
      expect([undefined, null, 'pi:a']).toContain(parseLaunch(parseFields(bytes.toString()), 'here')?.by),
    ));
});

describe('a journal', () => {
  it('counts the lines that it skips, and keeps the rest', () => {
    const { journal, warnings } = journalOf(
      `\ufeff${JSON.stringify(LINE)}\r\n\n[]\n${jsonLines([{ ...LINE, by: 7 }])}{"at":`,
    );
    expect(journal.find('session', 'b')).toHaveLength(2);
    expect(warnings).toEqual([
      '3 lines skipped as torn, blank or unknown (first: line 2)',
      '1 line with a "by" that is neither an address nor null (first: line 4)',
    ]);
  });

  it('is one with the others, oldest first', () => {
    const { journal } = journalOf(jsonLines([{ ...LINE, at: AT + 1 }]), jsonLines([LINE]));
    expect(journal.find('session', 'b').map(({ at }) => at)).toEqual([AT, AT + 1]);
  });

  it('gives the same launches searched as parsed whole', () => {
    const name = fc.constantFrom('a', 'b', 'é', 'x/y');
    const padding = jsonLines([{ ...LINE, pane: 'other', note: 'x'.repeat(40_000) }]);
    // As Python and PHP write them.
    const escaped = (text: string) => text.replaceAll('é', '\\u00e9').replaceAll('/', '\\/');
    forAll(
      fc.tuple(fc.array(name), name),
      ([panes, wanted]) => {
        const { journal } = journalOf(padding + escaped(jsonLines(panes.map((pane) => ({ ...LINE, pane })))));
        expect(journal.find('pane', wanted)).toHaveLength(panes.filter((pane) => pane === wanted).length);
      },
      40,
    );
  });

  it.each(['\n', '\r\n', '\r'])(
    'with %j after each of 70,000 lines gives each name its own, searched or indexed',
    (end) => {
      const lines = Array.from({ length: 70_000 }, (_, n) => ({
        at: AT,
        session: `s${n}`,
        by: `sc:here:pi:${n >> 1}`,
      }));
      const { journal, warnings } = journalOf(jsonLines(lines).replaceAll('\n', end));
      for (let n = 0; n < 35_000; n += 100) {
        expect(journal.find('session', `s${2 * n}`)).toMatchObject([{ by: `pi:${n}` }]);
        expect(journal.find('by', `pi:${n}`).map(({ session }) => session)).toEqual([`s${2 * n}`, `s${2 * n + 1}`]);
      }
      expect(warnings).toEqual([]);
    },
  );

  it.each([
    ['is over 32 MiB, and was not read', 'x'.repeat(33 << 20)],
    ['is over 250,000 lines, and was not read', '{"x"}\n'.repeat(1 << 20)],
  ])('says that it %s', (warning, text) => {
    const { journal, warnings } = journalOf(text);
    expect([journal.find('session', 'x'), warnings]).toEqual([[], [warning]]);
  });
});
