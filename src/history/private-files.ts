// Our own files: 0600 in 0700 folders, and readable whenever the writer is killed.

import { constants, fstatSync, fsyncSync, mkdirSync, readSync, renameSync, rmSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, WhostartedError } from '../contract/error.ts';
import { withDescriptor } from '../untrusted/descriptor.ts';

const NEWLINE = 10;

/** Runs `write` once the folder of `path` exists, and reports any failure as ours. */
export function writing<T>(path: string, write: () => T): T {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return write();
  } catch (error) {
    if (error instanceof WhostartedError) throw error;
    throw new WhostartedError('unwritable', `cannot write ${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** One write, so that racing writers never mix their lines. `isDurable` waits until it is on the disk. */
export function appendLine(path: string, json: string, isDurable = false): void {
  const { O_APPEND, O_CREAT, O_NONBLOCK, O_RDWR } = constants;
  writing(path, () =>
    withDescriptor(path, O_RDWR | O_APPEND | O_CREAT | O_NONBLOCK, (fd) => {
      const line = Buffer.from(`${endsMidLine(fd) ? '\n' : ''}${json}\n`);
      // A full disk gives a short count, not an error.
      if (writeSync(fd, line) < line.length) throw new Error('no space left on the device');
      if (isDurable) fsyncSync(fd);
    }),
  );
}

function endsMidLine(fd: number): boolean {
  const stats = fstatSync(fd);
  if (!stats.isFile()) throw new Error('it is not a regular file');
  const last = Buffer.alloc(1);
  return stats.size > 0 && readSync(fd, last, 0, 1, stats.size - 1) === 1 && last[0] !== NEWLINE;
}

/** Readers see the old file or the new one, never a part. Only one writer at a time may replace a path. */
export function replaceFile(path: string, fill: (fd: number) => void): void {
  const draft = `${path}.draft`;
  writing(path, () => {
    try {
      withDescriptor(draft, 'w', (fd) => {
        fill(fd);
        fsyncSync(fd);
      });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
    withDescriptor(dirname(path), 'r', fsyncSync);
  });
}
