import { fstatSync, readSync } from 'node:fs';
import { errnoOf } from '../../contract/error.ts';
import { pause } from './output.ts';

/** Standard input, up to `limit` bytes. A terminal is not waited for. */
export function readInput(limit: number): string {
  if (fstatSync(0).isCharacterDevice()) return '';
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(64 << 10);
  for (let size = 0; size < limit; ) {
    try {
      const length = readSync(0, buffer);
      if (length === 0) break;
      chunks.push(Buffer.from(buffer.subarray(0, length)));
      size += length;
    } catch (error) {
      if (errnoOf(error) !== 'EAGAIN') throw error;
      pause();
    }
  }
  return Buffer.concat(chunks).toString();
}
