import type { Warn } from '../../untrusted/folder.ts';
import { withFile } from './blocks.ts';
import type { Entry } from './format.ts';
import { Lines } from './lines.ts';
import { type Asker, possiblyOurs } from './place.ts';

/** The lines are valid until `use` returns. */
export const readJournal = <T>(path: string, warn: Warn, use: (lines: Lines) => T): T =>
  withFile(path, (file) => use(new Lines(file, warn)));

/** The asker's last line. */
export function lastRecord(path: string, asker: Asker, warn: Warn): Entry | null {
  return readJournal(path, warn, (lines) => possiblyOurs(lines, asker).last()) ?? null;
}
