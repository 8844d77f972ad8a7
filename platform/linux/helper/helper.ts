// A second thread that shares the reading of a large table.
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { runtime } from '../../../src/contract/runtime.ts';
import type { ProcFs } from '../proc-fs.ts';
import { type Batch, type Chore, type Job, nextBatch, type Result } from './chores.ts';

/** Gives each pid's result once. Undefined leaves the caller to read for itself, so nothing ever waits for the thread. */
export type Taker<C extends Chore> = (pid: number) => Result<C> | undefined;

const threads = (): typeof import('node:worker_threads') => require('node:worker_threads');

export class Helper {
  private readonly proc: ProcFs;
  private readonly thread: Worker;

  /** Null with one core, or where a thread cannot be started, as in a program that has bundled this library. */
  static start(proc: ProcFs): Helper | null {
    try {
      return availableParallelism() > 1 ? new Helper(proc) : null;
    } catch {
      return null;
    }
  }

  private constructor(proc: ProcFs) {
    this.proc = proc;
    this.thread = new (threads().Worker)(require.resolve('#helper-thread'), {
      workerData: { root: proc.root, ...runtime },
      execArgv: [],
      env: {},
      // Joining its output to ours takes longer than starting it.
      stdout: true,
      stderr: true,
      trackUnmanagedFds: false,
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    this.thread.on('error', () => {}).unref();
    // A question is answered in one turn of the event loop.
    setImmediate(() => this.thread.terminate()).unref();
  }

  /** The thread begins at once. Results are best taken in the order of `pids`. */
  share<C extends Chore>(chore: C, pids: readonly number[]): Taker<C> {
    const { MessageChannel, receiveMessageOnPort } = threads();
    const { port1: inbox, port2: port } = new MessageChannel();
    const job: Job = { chore, pids, claimed: new Int32Array(new SharedArrayBuffer(4)) };
    this.thread.postMessage({ job, port }, [port]);

    const indexes = new Map<number, number>();
    pids.forEach((pid, index) => void indexes.set(pid, index));
    const results: unknown[] = new Array(pids.length);
    return (pid) => {
      const index = indexes.get(pid);
      if (index === undefined) return undefined;
      while (results[index] === undefined) {
        const batch: Batch | undefined = receiveMessageOnPort(inbox)?.message ?? nextBatch(this.proc, job);
        if (!batch) return undefined;
        results.splice(batch.from, batch.results.length, ...batch.results);
      }
      const result = results[index] as Result<C> | null;
      results[index] = null;
      return result ?? undefined;
    };
  }
}
