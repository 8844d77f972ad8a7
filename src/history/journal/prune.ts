// Drops the old beginning of the journal.
import { realpathSync, writeFileSync } from 'node:fs';
import { replaceFile } from '../private-files.ts';
import { type Block, blocksForwards, type HeldFile, splitLines } from './blocks.ts';
import { parseEntry } from './format.ts';
import { REACH } from './lines.ts';
import { nameOf } from './place.ts';

/** Cron prunes every minute, so a large journal is rewritten only once this share of it can go. */
const WORTHWHILE_SHARE = 0.01;

interface Range {
  start: number;
  end: number;
}

/** Returns the number of bytes dropped. The caller holds the lock, and `renew` keeps it held. */
export function prune(file: HeldFile, cut: number, now: number, renew: () => void): number {
  const kept = keptRanges(renewing(blocksForwards(file, 0, file.size), renew), file.size, cut, now);
  const dropped = kept.reduce((rest, { start, end }) => rest - (end - start), file.size);
  if (dropped === 0 || (file.size > REACH.whole && dropped < WORTHWHILE_SHARE * file.size)) return 0;
  replaceFile(realpathSync(file.path), (fd) => {
    for (const { start, end } of kept) {
      for (const { bytes } of renewing(blocksForwards(file, start, end), renew)) writeFileSync(fd, bytes);
    }
  });
  return dropped;
}

function* renewing(blocks: Iterable<Block>, renew: () => void): Generator<Block> {
  for (const block of blocks) {
    yield block;
    renew();
  }
}

/**
 * Everything from the first recent line on. Of what comes before it: lines of a newer version, lines dated in the
 * future, and each recorder's last tree and last line, which say what was in force at the cut.
 */
function keptRanges(blocks: Iterable<Block>, size: number, cut: number, now: number): Range[] {
  const kept = new Set<Range>();
  const lastTrees = new Map<string, Range>();
  const lastLines = new Map<string, Range>();
  scan: for (const block of blocks) {
    for (const { start, bytes } of splitLines(block)) {
      const range = { start, end: start + bytes.length };
      const entry = parseEntry(bytes.toString());
      if (entry === 'newer') kept.add(range);
      if (typeof entry === 'string') continue;
      if (cut <= entry.time && entry.time <= now) {
        kept.add({ start, end: size });
        break scan;
      }
      const recorder = nameOf(entry);
      if (entry.time > now) {
        const tree = entry.kind === 'tree' ? range : lastTrees.get(recorder);
        kept.add(range).add(tree ?? range);
      }
      if (entry.kind === 'tree') lastTrees.set(recorder, range);
      lastLines.set(recorder, range);
    }
  }
  return [...new Set([...kept, ...lastTrees.values(), ...lastLines.values()])].sort((a, b) => a.start - b.start);
}
