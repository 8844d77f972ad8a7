/** The command sets `isShortLived` when its process ends with the answer. A program that uses the library is left as it is. */
export const runtime = { isShortLived: false };

/**
 * V8 meets a large scan by optimising it, which takes as long as the scan on the core that is needed for reading,
 * and by taking 30 MB more for young objects. Neither pays in one run. This holds for all threads, and ends the use of code caches.
 */
export const tuneForOneScan = (): void =>
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString('--no-opt --semi-space-growth-factor=1');
