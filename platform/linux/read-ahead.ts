// Looking through thousands of environments takes as long as reading the table, so a second thread does it meanwhile.
import { availableParallelism } from 'node:os';

/** Starting a thread takes as long as reading this many environments. */
const WORTH_A_THREAD = 1500;

/** What each pid's slot holds. */
export const SLOT = { waiting: 0, safe: 1, skipped: 2, plain: 3 };

export interface Job {
  root: string;
  pids: Int32Array;
  slots: Int32Array;
}

/** Only ever a shortcut: what the thread has not found plain, the caller reads for itself. */
export class ReadAhead {
  private readonly indexes = new Map<number, number>();
  private readonly slots: Int32Array;

  /** Null where a thread would not pay, or cannot be started, as in a program that has bundled this library. */
  static start(root: string, pids: readonly number[]): ReadAhead | null {
    try {
      return pids.length >= WORTH_A_THREAD && availableParallelism() > 1 ? new ReadAhead(root, pids) : null;
    } catch {
      return null;
    }
  }

  private constructor(root: string, pids: readonly number[]) {
    const { Worker } = require('node:worker_threads') as typeof import('node:worker_threads');
    this.slots = new Int32Array(new SharedArrayBuffer(4 * pids.length));
    const workerData: Job = { root, pids: Int32Array.from(pids), slots: this.slots };
    new Worker(require.resolve('#read-ahead-thread'), { workerData, execArgv: [], env: {} })
      .on('error', () => {})
      .unref();
    pids.forEach((pid, index) => void this.indexes.set(pid, index));
  }

  /** The thread follows the scan, since only `stat` shows whether reading a process's memory could hang. */
  allow(pid: number, isSafe: boolean): void {
    const index = this.indexes.get(pid);
    if (index !== undefined)
      Atomics.compareExchange(this.slots, index, SLOT.waiting, isSafe ? SLOT.safe : SLOT.skipped);
  }

  /** The thread leaves alone a pid that has been asked about. */
  foundPlain(pid: number): boolean {
    const index = this.indexes.get(pid);
    return index !== undefined && Atomics.compareExchange(this.slots, index, SLOT.safe, SLOT.skipped) === SLOT.plain;
  }
}
