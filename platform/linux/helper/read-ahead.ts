import { runtime, tuneForOneScan } from '../../../src/contract/runtime.ts';
import type { Process } from '../../../src/proc/process.ts';
import type { Detail, ReadAhead } from '../../../src/proc/source.ts';
import type { ProcFs } from '../proc-fs.ts';
import { tableSizeAtMost } from '../system.ts';
import type { Chore, Result } from './chores.ts';
import { Helper, helperThread, type Taker } from './helper.ts';

/** Starting a thread takes as long as reading this many processes. */
const WORTH_A_THREAD = 1500;
const IN_MEMORY: readonly Detail[] = ['args', 'environment', 'isPlain'];

/** Reading a blocked process's memory could hang, and that of one whose main thread has ended lies elsewhere. */
const showsItsMemory = ({ state, memoryBytes }: Process): boolean => state === 'live' && memoryBytes !== 0;

/** What the helper reads for one question. On a small table that is nothing. */
export class LinuxReadAhead implements ReadAhead {
  private readonly takers: Partial<Record<Chore, Taker>> = {};
  /** By pid, the environments that turned out not to be plain. */
  private readonly notPlain = new Map<number, Result<'environment'>>();
  private readonly proc: ProcFs;
  private helper?: Helper;

  constructor(proc: ProcFs) {
    this.proc = proc;
  }

  expectScan(pids: () => number[]): void {
    if (tableSizeAtMost(this.proc) < WORTH_A_THREAD) return;
    // The thread gets ready while the table is listed.
    const thread = helperThread();
    if (thread) this.helper = new Helper(thread, this.proc);
    else if (runtime.isShortLived) tuneForOneScan();
    this.takers.stat = this.helper?.share('stat', pids());
  }

  expect(detail: Detail, processes: readonly Process[]): void {
    if (!this.helper) return;
    const safe = IN_MEMORY.includes(detail) ? processes.filter(showsItsMemory) : processes;
    this.takers[detail] = this.helper.share(
      detail,
      safe.map(({ pid }) => pid),
    );
  }

  /** Undefined unless it has been read. */
  take<C extends Chore>(chore: C, pid: number): Result<C> | undefined {
    return (this.takers[chore]?.(pid) ?? (chore === 'environment' ? this.notPlain.get(pid) : undefined)) as Result<C>;
  }

  foundPlain({ pid }: Process): boolean {
    const found = this.take('isPlain', pid);
    if (found && found !== true) this.notPlain.set(pid, found);
    return found === true;
  }
}
