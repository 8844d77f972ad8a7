import { parentPort, workerData } from 'node:worker_threads';
import { tuneForOneScan } from '../../../src/contract/runtime.ts';
import { ProcFs } from '../proc-fs.ts';
import { type Job, nextBatch } from './chores.ts';

const { outbox, isShortLived } = workerData;

// Any sooner, and this thread would have had to start without Node's own code caches.
if (isShortLived) tuneForOneScan();

parentPort?.on('message', (job: Job) => {
  const proc = new ProcFs(job.root);
  for (let batch = nextBatch(proc, job); batch; batch = nextBatch(proc, job)) outbox.postMessage(batch);
});
