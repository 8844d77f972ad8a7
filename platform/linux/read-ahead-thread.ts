import { workerData } from 'node:worker_threads';
import { isPlainEnviron } from './environ.ts';
import { ProcFs } from './proc-fs.ts';
import { type Job, SLOT } from './read-ahead.ts';

/** A scan that has stood still for this many milliseconds has been given up. */
const PATIENCE = 1000;

const { root, pids, slots } = workerData as Job;
const proc = new ProcFs(root);

pids.forEach((pid, index) => {
  // The scan wakes no one, as that would cost it a system call for each process.
  for (let waited = 0; Atomics.load(slots, index) === SLOT.waiting; waited++) {
    if (waited === PATIENCE) process.exit();
    Atomics.wait(slots, index, SLOT.waiting, 1);
  }
  if (slots[index] === SLOT.safe && isPlainEnviron(proc.text(`${pid}/environ`) ?? ''))
    Atomics.store(slots, index, SLOT.plain);
});
