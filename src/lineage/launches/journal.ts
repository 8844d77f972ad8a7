import { groupBy } from '../../contract/group.ts';
import { once } from '../../contract/memoize.ts';
import { parseFields } from '../../untrusted/fields.ts';
import type { Folder, Warn } from '../../untrusted/folder.ts';
import { linesWith } from '../../untrusted/rows.ts';
import { type Launch, parseLaunch } from './launch.ts';

export const LAUNCHES_NAME = 'launches.jsonl';
const SIZE_LIMIT = 32 << 20;
const LINE_COUNT_LIMIT = 250_000;
const LINE_LENGTH_LIMIT = 64 << 10;
/** A longer journal is searched for the few names that one pid needs, and parsed whole only for more. */
const SHORT = 32 << 10;
const FEW = 16;
const MATCHES_LIMIT = 10_000;
/** Writers of JSON differ in how they escape any other character. */
const SEARCHABLE = /^[\w.:%-]+$/;

type Key = 'session' | 'pane';

/** The launch journals of several folders, as one. */
export class LaunchJournal {
  private readonly folders: readonly Folder[];
  private readonly machine: string;
  private readonly warn: Warn;
  private searches = 0;

  constructor(folders: readonly Folder[], machine: string, warn: Warn) {
    this.folders = folders;
    this.machine = machine;
    this.warn = warn;
  }

  /** Oldest first. */
  find(key: Key, value: string): Launch[] {
    const files = this.files();
    if (files.length === 0) return [];
    const isWorthSearching =
      SEARCHABLE.test(value) && this.searches++ < FEW && files.some(({ bytes }) => bytes.length > SHORT);
    const launches = (isWorthSearching && this.search(value)) || (this.index()[key].get(value) ?? []);
    return launches.filter((launch): launch is Launch => launch?.[key] === value).sort((a, b) => a.at - b.at);
  }

  /** Every launch. Reading them all also reports the lines that are not understood. */
  readonly all = once((): Launch[] => {
    this.searches = FEW;
    return this.files().flatMap(({ path, bytes }) => this.parse(path, bytes));
  });

  private readonly index = once(() => ({
    session: groupBy(this.all(), ({ session }) => session),
    pane: groupBy(this.all(), ({ pane }) => pane),
  }));

  private readonly files = once(() =>
    this.folders.flatMap((folder) => {
      const file = folder.file(LAUNCHES_NAME);
      if (file && file.size > SIZE_LIMIT) this.warn(`${file.path} is over 32 MiB, and was not read`);
      return file && file.size <= SIZE_LIMIT ? { path: file.path, bytes: file.read(0, file.size) } : [];
    }),
  );

  /** Null when so many lines hold the name that the index serves better. */
  private search(name: string): (Launch | null)[] | null {
    const launches: (Launch | null)[] = [];
    for (const { bytes } of this.files()) {
      for (const line of linesWith(bytes, `"${name}"`))
        if (launches.push(this.parseLine(line)) > MATCHES_LIMIT) return null;
    }
    return launches;
  }

  private parseLine(line: string): Launch | null {
    return line.length <= LINE_LENGTH_LIMIT ? parseLaunch(parseFields(line), this.machine) : null;
  }

  private parse(path: string, bytes: Buffer): Launch[] {
    const lines = bytes.toString().split(/\r\n?|\n/, LINE_COUNT_LIMIT + 2);
    if (!lines.at(-1)) lines.pop();
    if (lines.length > LINE_COUNT_LIMIT) {
      this.warn(`${path} is over 250,000 lines, and was not read`);
      return [];
    }
    const parsed = lines.map((line) => this.parseLine(line));
    const report = (isFaulty: (launch: Launch | null) => boolean, fault: string): void => {
      const count = parsed.filter(isFaulty).length;
      const first = parsed.findIndex(isFaulty) + 1;
      if (count > 0) this.warn(`${path}: ${count === 1 ? '1 line' : `${count} lines`} ${fault} (first: line ${first})`);
    };
    report((launch) => launch === null, 'skipped as torn, blank or unknown');
    report((launch) => launch !== null && launch.by === undefined, 'with a "by" that is neither an address nor null');
    return parsed.filter((launch) => launch !== null);
  }
}
