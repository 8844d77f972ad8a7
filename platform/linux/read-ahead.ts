// A second thread reads a large table from its far end, while the scan comes from the near one.
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { runtime } from '../../src/contract/runtime.ts';

/** What is known of each pid. Only `stat` shows whether reading a process's memory could hang, so the scan says which are `safe`. */
export const SLOT = { waiting: 0, safe: 1, skipped: 2, plain: 3 };

/** Room for the fields of one `stat` that we use. */
export const STAT_SIZE = 400;

/** Each array has an entry for each pid. All but `pids` are shared. */
export interface Job {
  root: string;
  withEnvironments: boolean;
  pids: Int32Array;
  slots: Int32Array;
  stats: Uint8Array;
  /** Zero until the thread has read that `stat`. */
  statLengths: Int32Array;
}

const sharedNumbers = (count: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * count));

/** Null where a thread would not pay, or cannot be started, as in a program that has bundled this library. */
export function startThread(): Worker | null {
  try {
    if (availableParallelism() === 1) return null;
    const { Worker } = require('node:worker_threads') as typeof import('node:worker_threads');
    const thread = new Worker(require.resolve('#read-ahead-thread'), { workerData: runtime, execArgv: [], env: {} }).on(
      'error',
      () => {},
    );
    thread.unref();
    return thread;
  } catch {
    return null;
  }
}

/** Only ever a shortcut: what the thread has not got to, the caller reads for itself. */
export class ReadAhead {
  private readonly indexes = new Map<number, number>();
  private readonly slots: Int32Array;
  private readonly stats: Buffer;
  private readonly statLengths: Int32Array;

  constructor(thread: Worker, root: string, pids: readonly number[], withEnvironments: boolean) {
    const [slots, statLengths] = [sharedNumbers(pids.length), sharedNumbers(pids.length)];
    const stats = Buffer.from(new SharedArrayBuffer(STAT_SIZE * pids.length));
    thread.postMessage({
      root,
      withEnvironments,
      pids: Int32Array.from(pids),
      slots,
      stats,
      statLengths,
    } satisfies Job);
    [this.slots, this.stats, this.statLengths] = [slots, stats, statLengths];
    pids.forEach((pid, index) => void this.indexes.set(pid, index));
  }

  /** Given only once, since whoever asks again wants to see a change. */
  takeStat(pid: number): string | undefined {
    const index = this.indexes.get(pid);
    const length = index !== undefined && this.slots[index] === SLOT.waiting && Atomics.load(this.statLengths, index);
    return length ? this.stats.toString('utf8', index * STAT_SIZE, index * STAT_SIZE + length) : undefined;
  }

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
