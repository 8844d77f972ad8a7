/** The command sets `isShortLived` when its process ends with the answer. A program that uses the library is left as it is. */
export const runtime = { isShortLived: false };

/**
 * V8 would spend as long on optimising a large scan as the scan takes, on the core that is needed for reading.
 * This holds for all threads, and code caches are refused from then on.
 */
export const stopOptimising = (): void =>
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString('--no-opt');
