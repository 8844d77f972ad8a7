import { parentPort, workerData } from 'node:worker_threads';
import { stopOptimising } from '../../src/contract/runtime.ts';
import { isPlainEnviron } from './environ.ts';
import { ProcFs } from './proc-fs.ts';
import { type Job, SLOT, STAT_SIZE } from './read-ahead.ts';

/** A scan that has stood still for this many milliseconds has been given up. */
const PATIENCE = 1000;

function readStats(proc: ProcFs, { pids, slots, stats, statLengths }: Job): void {
  const bytes = Buffer.from(stats.buffer);
  // The scan also looks up single pids, so only two in a row show that it has come this far.
  const isScanned = (index: number): boolean => Atomics.load(slots, index) !== SLOT.waiting;
  for (let index = pids.length - 1; index > 0 && !(isScanned(index) && isScanned(index - 1)); index--)
    Atomics.store(
      statLengths,
      index,
      bytes.write(proc.text(`${pids[index]}/stat`) ?? '', index * STAT_SIZE, STAT_SIZE),
    );
}

function findPlainEnvironments(proc: ProcFs, { pids, slots }: Job): void {
  for (let index = pids.length - 1; index >= 0; index--) {
    // The scan wakes no one, as that would cost it a system call for each process.
    for (let waited = 0; Atomics.load(slots, index) === SLOT.waiting; waited++) {
      if (waited === PATIENCE) return;
      Atomics.wait(slots, index, SLOT.waiting, 1);
    }
    if (slots[index] === SLOT.safe && isPlainEnviron(proc.text(`${pids[index]}/environ`) ?? ''))
      Atomics.store(slots, index, SLOT.plain);
  }
}

// Any sooner, and this thread would have had to start without Node's own code caches.
if (workerData.isShortLived) stopOptimising();

parentPort?.once('message', (job: Job) => {
  const proc = new ProcFs(job.root);
  readStats(proc, job);
  if (job.withEnvironments) findPlainEnvironments(proc, job);
});
