import { closeSync, openSync } from 'node:fs';

/** A file that this creates is private. */
export function withDescriptor<T>(path: string, flags: string | number, use: (fd: number) => T): T {
  const fd = openSync(path, flags, 0o600);
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}
