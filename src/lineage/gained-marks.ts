import { type Mark, marksIn } from '../env/marks.ts';
import type { Process } from '../proc/process.ts';
import type { ProcessTable } from '../proc/table.ts';

export interface ChildMark {
  child: Process;
  mark: Mark;
  /** The parent does not have it itself, and so must have set it. */
  isGained: boolean;
}

/** One agent's marks on a process's children, newest child first. They show a host that keeps no record. */
export function childMarks(table: ProcessTable, parent: Process, harness: string): ChildMark[] {
  const markOn = (process: Process): Mark | undefined =>
    marksIn(table.variables(process)).find((mark) => mark.harness === harness);
  const own = markOn(parent);
  return table
    .children(parent)
    .toSorted((a, b) => b.startedAt - a.startedAt)
    .flatMap((child) => {
      const mark = markOn(child);
      return mark ? { child, mark, isGained: mark.value !== own?.value } : [];
    });
}
