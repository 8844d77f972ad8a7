// The trees on either side of a line, however many heartbeats lie between.
import type { Line, Lines, TreeLine } from './lines.ts';
import { isUnchanged, steps } from './steps.ts';

const isTree = (line: Line | undefined): line is TreeLine => line?.kind === 'tree';

const onlyTrees = (lines: Lines): Lines => lines.where(isTree, /"parents_elsewhere"/);

/** The last tree up to and including `line`. */
export function treeUpTo(lines: Lines, line: Line): TreeLine | null {
  const near = isTree(line) ? line : onlyTrees(lines).last(line.start, lines.reach.tree);
  if (isTree(near)) return near;
  for (const { from } of steps(lines, lines.first() ?? line, line, { canLeap: isUnchanged, isBackwards: true })) {
    if (isTree(from)) return from;
  }
  return null;
}

export function treeAfter(lines: Lines, line: Line): TreeLine | null {
  const near = onlyTrees(lines).first(line.end, lines.reach.tree);
  if (isTree(near)) return near;
  for (const { to } of steps(lines, line, lines.last() ?? line, { canLeap: isUnchanged })) {
    if (isTree(to)) return to;
  }
  return null;
}
