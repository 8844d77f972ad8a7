import type { TreeDocument } from '../../contract/types.ts';
import { treeLines } from '../render/tree.ts';
import { plural } from '../render/units.ts';
import { type Line, wrap } from '../terminal/line.ts';
import { spill } from '../terminal/spill.ts';

export interface Window {
  width: number;
  /** The rows for the tree. The status line takes one more. */
  height: number;
  /** How many lines are scrolled out above. */
  top: number;
}

/** One screenful, and `top` brought within what there is to show. */
export function frameOf(tree: TreeDocument, { width, height, top: wanted }: Window): { lines: Line[]; top: number } {
  const warnings = tree.warnings.flatMap((text) => wrap(text, width)).map((text): Line => [{ text, style: 'yellow' }]);
  const takenAt = new Date(tree.taken_at);
  const content = [...treeLines(tree, takenAt.getTime(), width).flatMap((line) => spill(line, width)), ...warnings];
  const top = Math.max(0, Math.min(wanted, content.length - height));
  const status = [
    takenAt.toTimeString().slice(0, 8),
    plural(tree.sessions.length, 'session'),
    tree.warnings.length > 0 && plural(tree.warnings.length, 'warning'),
    content.length > height && `lines ${top + 1}-${top + height} of ${content.length}  j/k scroll`,
    'q quit',
  ];
  const shown = Array.from({ length: height }, (_, row) => content[top + row] ?? []);
  return { lines: [...shown, [{ text: status.filter(Boolean).join('  '), style: 'dim', cut: 'end' }]], top };
}

/** Where a key moves `top`. */
export function scrolled({ top, height }: Window, key: string): number {
  if (['down', 'j'].includes(key)) return top + 1;
  if (['up', 'k'].includes(key)) return top - 1;
  if (['pagedown', 'space'].includes(key)) return top + height;
  if (['pageup', 'b'].includes(key)) return top - height;
  if (['end', 'G'].includes(key)) return Infinity;
  return ['home', 'g'].includes(key) ? 0 : top;
}
