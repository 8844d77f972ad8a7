// No file names a thread's host, so processes are tried in turn, and the whole of a large table only as a last resort.
import type { Process } from '../../proc/process.ts';
import type { ProcessTable } from '../../proc/table.ts';
import { asPositiveInteger } from '../../untrusted/fields.ts';
import type { Folder } from '../../untrusted/folder.ts';

export interface Leads {
  homes: readonly Folder[];
  /** A process that the thread started. */
  nearPid: number;
  /** The thread's lock file, else a folder of locks. Every Codex that has such a folder locks a file as it starts. */
  lockPath: string | null;
}

/** How far the suspects went: to every process, to every one that can be the host, or neither. */
export type Reach = 'table' | 'lockers' | 'some';

/** A table of this size is read within the time that one pid may take. */
const SMALL = 150;

export function* suspects(table: ProcessTable, { homes, nearPid, lockPath }: Leads): Generator<Process, Reach> {
  if (table.isWhole) {
    yield* table.all();
    return 'table';
  }
  yield* table.near(nearPid);
  yield* homes.flatMap((home) => daemonOf(table, home) ?? []);
  const isLarge = table.source.hasMoreThan?.(SMALL);
  if (isLarge && !homes.some((home) => home.exists())) return 'some';

  const lockers = isLarge && lockPath ? table.source.lockers?.(lockPath)?.map((pid) => table.find(pid)) : null;
  yield* lockers?.filter((process) => process !== null) ?? [];
  // A lock that its taker handed on is listed under a pid that is gone.
  if (lockers && !lockers.includes(null)) return 'lockers';
  yield* table.downFrom(nearPid);
  return 'table';
}

function daemonOf(table: ProcessTable, home: Folder): Process | null {
  const pid = asPositiveInteger(home.json('app-server-daemon/daemon.pid')?.pid);
  return pid === null ? null : table.find(pid);
}
