// Reads a file of any size in blocks of whole lines, in either direction.

import { constants, fstatSync, readSync, statSync } from 'node:fs';
import { errnoOf, messageOf, WhostartedError } from '../../contract/error.ts';
import { withDescriptor } from '../../untrusted/descriptor.ts';
import type { File } from '../../untrusted/folder.ts';
import { LINE_LIMIT } from './format.ts';

const NEWLINE = 10;
// Most searches end within a few lines, so blocks start small.
const FIRST_BLOCK = 2 << 10;
export const FULL_BLOCK = 64 << 10;

export type HeldFile = Pick<File, 'path' | 'size' | 'read'>;

export interface Block {
  start: number;
  bytes: Buffer;
}

const unreadable = (path: string, cause: string): WhostartedError =>
  new WhostartedError('unreadable', `cannot read ${path}: ${cause}`);

/** Holds the file open, so that pruning cannot move its lines under `use`. A missing file is an empty one. */
export function withFile<T>(path: string, use: (file: HeldFile) => T): T {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return use({ path, size: 0, read: () => Buffer.alloc(0) });
    if (!stats.isFile()) throw unreadable(path, 'it is not a regular file');
    return withDescriptor(path, constants.O_RDONLY | constants.O_NONBLOCK, (fd) => {
      const read = (start: number, length: number): Buffer => {
        const bytes = Buffer.allocUnsafe(length);
        if (readSync(fd, bytes, 0, length, start) < length) throw unreadable(path, 'it shrank while it was read');
        return bytes;
      };
      return use({ path, size: fstatSync(fd).size, read });
    });
  } catch (error) {
    throw error instanceof WhostartedError || !errnoOf(error) ? error : unreadable(path, messageOf(error));
  }
}

/** `from` and `to` lie between lines. */
export function* blocksForwards(file: HeldFile, from: number, to: number): Generator<Block> {
  for (let start = from, length = FIRST_BLOCK; start < to; ) {
    const bytes = file.read(start, Math.min(length, to - start));
    const whole = start + length >= to ? bytes : bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);
    if (whole.length > 0) yield { start, bytes: whole };
    length = nextLength(file, start, length, whole);
    start += whole.length;
  }
}

export function* blocksBackwards(file: HeldFile, from: number, to: number): Generator<Block> {
  for (let end = to, length = FIRST_BLOCK; end > from; ) {
    const start = Math.max(from, end - length);
    const bytes = file.read(start, end - start);
    const whole = start === from ? bytes : bytes.subarray(bytes.indexOf(NEWLINE) + 1 || bytes.length);
    if (whole.length > 0) yield { start: end - whole.length, bytes: whole };
    length = nextLength(file, start, length, whole);
    end -= whole.length;
  }
}

function nextLength({ path }: HeldFile, start: number, length: number, whole: Buffer): number {
  if (whole.length > 0) return Math.min(4 * length, Math.max(FULL_BLOCK, whole.length));
  if (length > LINE_LIMIT)
    throw unreadable(path, `the line near byte ${start} is longer than 16 MiB; remove it, or move the file away`);
  return Math.min(4 * length, LINE_LIMIT + 1);
}

/** Where the line that holds `offset` begins. */
export function lineStart(file: HeldFile, offset: number): number {
  if (offset >= file.size) return file.size;
  const [block] = blocksBackwards(file, 0, offset);
  return block ? block.start + block.bytes.lastIndexOf(NEWLINE) + 1 : 0;
}

/** Each line of a block, with its newline. */
export function splitLines({ start, bytes }: Block): Block[] {
  const lines: Block[] = [];
  for (let at = 0; at < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, at) + 1 || bytes.length;
    lines.push({ start: start + at, bytes: bytes.subarray(at, end) });
    at = end;
  }
  return lines;
}
