// The trees on either side of a line, however many heartbeats lie between.
import type { Line, Lines, TreeLine } from './lines.ts';
import { isUnchanged, steps } from './steps.ts';

const isTree = (line: Line | undefined): line is TreeLine => line?.kind === 'tree';

const onlyTrees = (lines: Lines): Lines => lines.where(isTree, /"parents_elsewhere"/);

/** No leap is longer than its distance from `line`, so that a copy of the same lines far away is not taken for them. */
const leapsFrom =
  (line: Line) =>
  (from: Line, to: Line): boolean =>
    isUnchanged(from, to) && to.start - from.start <= Math.max(from.start - line.start, line.start - to.start);

/** The last tree up to and including `line`. */
export function treeUpTo(lines: Lines, line: Line): TreeLine | null {
  const near = isTree(line) ? line : onlyTrees(lines).last(line.start, lines.reach.tree);
  if (isTree(near)) return near;
  for (const { from } of steps(lines, lines.first() ?? line, line, { canLeap: leapsFrom(line), isBackwards: true })) {
    if (isTree(from)) return from;
  }
  return null;
}

export function treeAfter(lines: Lines, line: Line): TreeLine | null {
  const near = onlyTrees(lines).first(line.end, lines.reach.tree);
  if (isTree(near)) return near;
  for (const { to } of steps(lines, line, lines.last() ?? line, { canLeap: leapsFrom(line) })) {
    if (isTree(to)) return to;
  }
  return null;
}
