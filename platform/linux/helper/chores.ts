// What two threads can read for many pids at once.
import type { Environment } from '../../../src/env/variables.ts';
import { readOpenFiles } from '../descriptors.ts';
import { environmentIn, isPlainEnviron } from '../environ.ts';
import type { ProcFs } from '../proc-fs.ts';

/** Null leaves a hard case to the source. */
export const CHORES = {
  stat: (proc: ProcFs, pid: number) => proc.read(`${pid}/stat`),
  args: (proc: ProcFs, pid: number) => proc.text(`${pid}/cmdline`) || null,
  environment: (proc: ProcFs, pid: number) => environmentIn(proc.read(`${pid}/environ`)),
  /** True, or else the environment, which will be wanted. */
  isPlain(proc: ProcFs, pid: number): Environment | true | null {
    const block = proc.read(`${pid}/environ`);
    return (typeof block === 'string' && isPlainEnviron(block)) || environmentIn(block);
  },
  executable: (proc: ProcFs, pid: number) => proc.link(`${pid}/exe`) ?? '',
  output: (proc: ProcFs, pid: number) => proc.link(`${pid}/fd/1`) ?? '',
  firstOpened: (proc: ProcFs, pid: number) => proc.link(`${pid}/fd/3`) ?? '',
  openFiles: readOpenFiles,
};

export type Chore = keyof typeof CHORES;
export type Result<C extends Chore> = ReturnType<(typeof CHORES)[C]>;

export interface Job {
  id: number;
  root: string;
  chore: Chore;
  pids: readonly number[];
  /** Shared. Its one number counts the pids that either thread has claimed. */
  claimed: Int32Array;
}

export interface Batch {
  job: number;
  /** The index of its first pid. */
  from: number;
  results: unknown[];
}

/** Claims the next few pids, and does the chore for them. Undefined once none are left. */
export function nextBatch(proc: ProcFs, job: Job): Batch | undefined {
  // Handing a batch over costs as much as a few reads, and a thread that finishes last holds up the other.
  const size = Math.ceil(job.pids.length / 100);
  const from = Atomics.add(job.claimed, 0, size);
  const results = job.pids.slice(from, from + size).map((pid) => CHORES[job.chore](proc, pid));
  return results.length > 0 ? { job: job.id, from, results } : undefined;
}
