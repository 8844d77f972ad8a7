// Writing to descriptors directly: `process.stdout` alone costs a tenth of a Node start.
import { fstatSync, statSync, writeSync } from 'node:fs';
import { errnoOf, messageOf, WhostartedError } from '../../contract/error.ts';
import { escapeControls } from '../../untrusted/escape.ts';

export interface Screen {
  isTerminal: boolean;
  width: number;
  hasColor: boolean;
}

export function screen(): Screen {
  const output = fstatSync(1);
  const mayBeTerminal =
    output.isCharacterDevice() && output.rdev !== statSync('/dev/null', { throwIfNoEntry: false })?.rdev;
  const isTerminal = mayBeTerminal && process.stdout.isTTY === true;
  const hasColor = isTerminal && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return { isTerminal, width: (isTerminal && process.stdout.columns) || 80, hasColor };
}

/** For a descriptor that someone left non-blocking. */
export const pause = (): void => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);

/** A closed pipe means that the reader has seen enough, and gives false. */
export function write(text: string, fd = 1): boolean {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(fd, bytes, done);
    } catch (error) {
      if (errnoOf(error) === 'EAGAIN') pause();
      else if (errnoOf(error) === 'EPIPE' || fd === 2) return false;
      else throw new WhostartedError('unwritable', `cannot write the answer: ${messageOf(error)}`);
    }
  }
  return true;
}

export const writeLines = (lines: readonly string[]): void => void write(lines.map((line) => `${line}\n`).join(''));

export const complain = (message: string): void => void write(`whostarted: ${escapeControls(message)}\n`, 2);
