import type { Warn } from '../../untrusted/folder.ts';
import { withFile } from './blocks.ts';
import { Lines } from './lines.ts';
import { type Asker, possiblyOurs } from './place.ts';

/** The lines are valid until `use` returns. */
export const readJournal = <T>(path: string, warn: Warn, use: (lines: Lines) => T): T =>
  withFile(path, (file) => use(new Lines(file, warn)));

/** When the asker's last line was written, in epoch milliseconds, and how often one is due. */
export function lastRecord(path: string, asker: Asker, warn: Warn): { time: number; heartbeatMs: number } | null {
  const line = readJournal(path, warn, (lines) => possiblyOurs(lines, asker).last());
  return line ? { time: line.time, heartbeatMs: line.heartbeat_ms } : null;
}
