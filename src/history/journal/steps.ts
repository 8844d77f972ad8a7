// The one way to seek: walk from line to line, and leap over a stretch whose two ends vouch for its inside.
import { lineStart } from './blocks.ts';
import type { Line, Lines } from './lines.ts';

export interface Step {
  from: Line;
  to: Line;
  /** Otherwise the two are neighbours. */
  isLeap: boolean;
}

export interface Walk {
  canLeap(from: Line, to: Line): boolean;
  isBackwards?: boolean;
}

/** Steps that cover `from` to `to`. Halving finds the longest leaps, so each break between them costs a bisection. */
export function* steps(lines: Lines, from: Line, to: Line, walk: Walk): Generator<Step> {
  if (from.start >= to.start) return;
  const isShort = to.start - from.end <= lines.reach.leap;
  if (!isShort && lines.file.size > lines.reach.whole && walk.canLeap(from, to)) {
    yield { from, to, isLeap: true };
    return;
  }
  const stops = isShort ? [...lines.forwards(from.end, to.start)] : middle(lines, from, to);
  const parts = [from, ...stops].map((stop, index) => ({ from: stop, to: stops[index] ?? to, isLeap: false }));
  for (const part of walk.isBackwards ? parts.reverse() : parts) {
    if (isShort || stops.length === 0) yield part;
    else yield* steps(lines, part.from, part.to, walk);
  }
}

/** A line near the middle, if there is any between the two. */
function middle(lines: Lines, from: Line, to: Line): Line[] {
  const offset = lineStart(lines.file, Math.floor((from.end + to.start) / 2));
  for (const line of lines.forwards(offset, to.start)) return [line];
  for (const line of lines.backwards(from.end, offset)) return [line];
  return [];
}

/** The clock never went back between the two. */
export const isOrdered = (from: Line, to: Line): boolean => from.clock === to.clock && from.time <= to.time;

/** Only heartbeats of one tree lie between the two. */
export const isUnchanged = (from: Line, to: Line): boolean =>
  from.kind === 'heartbeat' && to.kind === 'heartbeat' && from.tree_id === to.tree_id;

/** Nor does a gap. */
export const isUnbroken = (from: Line, to: Line): boolean =>
  isUnchanged(from, to) && isOrdered(from, to) && from.run_id === to.run_id;
