import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { tuneForOneScan } from '../../../src/contract/runtime.ts';
import { ProcFs } from '../proc-fs.ts';
import { type Job, nextBatch } from './chores.ts';

const { root, isShortLived } = workerData;
const proc = new ProcFs(root);

// Any sooner, and this thread would have had to start without Node's own code caches.
if (isShortLived) tuneForOneScan();

parentPort?.on('message', ({ job, port }: { job: Job; port: MessagePort }) => {
  for (let batch = nextBatch(proc, job); batch; batch = nextBatch(proc, job)) port.postMessage(batch);
  port.close();
});
