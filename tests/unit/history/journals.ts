// Journals in memory, written by the recorder's own rules.
import type { Answer, Session } from '../../../src/contract/types.ts';
import { entryFor } from '../../../src/history/journal/append.ts';
import type { Snapshot } from '../../../src/history/journal/format.ts';
import { Lines, REACH } from '../../../src/history/journal/lines.ts';
import type { Place } from '../../../src/history/journal/place.ts';

export const T0 = Date.UTC(2027, 0, 2);
export const MINUTE = 60_000;
export const HERE: Place = { machine: 'box', boot: 'boot-0', pid_namespace: 'pid:[4026532001]' };

/** Makes a small journal behave as a huge one does. */
export const NO_REACH = { whole: 0, tree: 0, gap: 0, leap: 0 };

export const session = (id: string, more: Partial<Session> = {}): Session => ({
  address: `codex:${id}`,
  harness: 'codex',
  id,
  kind: 'session',
  state: 'running',
  pids: [],
  title: null,
  cwd: null,
  started_at: null,
  ended_at: null,
  parent: null,
  parent_source: null,
  parent_verdict: 'none',
  agent_path: null,
  depth: 0,
  call_id: null,
  resumed_by: null,
  continues: null,
  resume_command: null,
  ...more,
});

export const answer = (pid: number, command: string, more: Partial<Answer> = {}): Answer => ({
  process: {
    pid,
    ppid: 1,
    name: 'job',
    command,
    started_at: new Date(T0).toISOString(),
    zombie: false,
    environment: 'readable',
    cpu_seconds: 0,
    memory_bytes: 0,
  },
  verdict: 'none',
  candidates: [],
  started_by: null,
  source: null,
  hosts: [],
  orphaned: false,
  call: null,
  chain: [],
  evidence: [],
  ...more,
});

export const snapshotOf = (...sessions: Session[]): Snapshot => ({
  sessions,
  parents_elsewhere: [],
  other_sessions: [],
  hosts: [],
  groups: [],
  unattributed: [],
  unexamined: { hidden: 0, wiped: 0 },
});

export class MemoryJournal {
  bytes = Buffer.alloc(0);
  warnings = new Set<string>();

  lines(reach = REACH): Lines {
    const { bytes } = this;
    const read = (start: number, length: number) => bytes.subarray(start, start + length);
    return new Lines({ path: 'journal', size: bytes.length, read }, (warning) => this.warnings.add(warning), reach);
  }

  append(text: string): void {
    this.bytes = Buffer.concat([this.bytes, Buffer.from(text)]);
  }

  /** Looks at a machine on which the sessions `ids` run. */
  record(time: number, ids: string, place = HERE, heartbeatMs = MINUTE): 'tree' | 'heartbeat' | 'nothing' {
    const snapshot = snapshotOf(...[...ids].map((id) => session(id)));
    const entry = entryFor(this.lines(), { place, time, heartbeatMs, shaped: snapshot, snapshot: () => snapshot });
    if (entry) this.append(`${JSON.stringify(entry)}\n`);
    return entry?.kind ?? 'nothing';
  }
}
