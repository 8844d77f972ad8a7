import type { Warn } from '../../untrusted/folder.ts';
import { type Block, blocksBackwards, blocksForwards, type HeldFile, lineStart, splitLines } from './blocks.ts';
import { type Entry, parseEntry } from './format.ts';

export type Line = Entry & { start: number; end: number };
export type TreeLine = Extract<Line, { kind: 'tree' }>;

/** How many bytes are read line by line, so that an edited journal is still understood. */
export const REACH = {
  /** A journal of this size has no leaps at all. */
  whole: 1 << 20,
  /** On either side of a moment, for its tree and the next. */
  tree: 2 << 20,
  /** After a moment, for a gap. */
  gap: 16 << 10,
  /** Too short to be worth a leap. */
  leap: 2 << 10,
};

/** Shorter blocks are parsed whatever they hold, which reports the bad lines near an answer. */
const SIFTED_BLOCK = 32 << 10;

interface Filter {
  accepts(line: Line): boolean;
  /** Every accepted line matches it, so that a block that does not need not be parsed. */
  hint?: RegExp;
}

type Parser = (line: Block) => ReturnType<typeof parseEntry> | 'blank';

/** A tree can take megabytes, and one question comes by the same one several times. So the last long line is kept. */
function newParser(): Parser {
  let kept: { start: number; entry: ReturnType<Parser> } | undefined;
  return ({ start, bytes }) => {
    if (start === kept?.start) return kept.entry;
    const text = bytes.toString().trim();
    const entry = text ? parseEntry(text) : 'blank';
    if (bytes.length >= SIFTED_BLOCK) kept = { start, entry };
    return entry;
  };
}

/** The readable lines of a journal that pass some filters. */
export class Lines {
  readonly file: HeldFile;
  readonly reach: typeof REACH;
  readonly warn: Warn;
  private readonly filters: readonly Filter[];
  private readonly parse: Parser;

  constructor(file: HeldFile, warn: Warn, reach = REACH, filters: readonly Filter[] = [], parse = newParser()) {
    this.file = file;
    this.warn = warn;
    this.reach = reach;
    this.filters = filters;
    this.parse = parse;
  }

  where(accepts: Filter['accepts'], hint?: RegExp): Lines {
    return new Lines(this.file, this.warn, this.reach, [...this.filters, { accepts, hint }], this.parse);
  }

  *forwards(from = 0, to = this.file.size): Generator<Line> {
    for (const block of blocksForwards(this.file, from, to)) yield* this.accepted(this.sifted(block));
  }

  *backwards(from = 0, to = this.file.size): Generator<Line> {
    for (const block of blocksBackwards(this.file, from, to)) yield* this.accepted(this.sifted(block).reverse());
  }

  /** The first line at or after `from`, if one lies within `distance` bytes. */
  first(from = 0, distance = Infinity): Line | undefined {
    const [line] = this.forwards(from, lineStart(this.file, from + distance));
    return line;
  }

  last(to = this.file.size, distance = Infinity): Line | undefined {
    const [line] = this.backwards(lineStart(this.file, to - distance), to);
    return line;
  }

  private sifted(block: Block): Block[] {
    if (block.bytes.length < SIFTED_BLOCK) return splitLines(block);
    const text = block.bytes.toString('latin1');
    return this.filters.every(({ hint }) => hint?.test(text) ?? true) ? splitLines(block) : [];
  }

  private *accepted(texts: readonly Block[]): Generator<Line> {
    for (const { start, bytes } of texts) {
      const entry = this.parse({ start, bytes });
      if (entry === 'blank') continue;
      if (entry === 'newer') this.warn(`${this.file.path}: skipped lines that a newer version of whostarted wrote`);
      else if (entry === 'damaged') this.warn(`${this.file.path}: skipped lines that are torn or damaged`);
      else {
        const line = Object.assign(entry, { start, end: start + bytes.length });
        if (this.filters.every(({ accepts }) => accepts(line))) yield line;
      }
    }
  }
}
