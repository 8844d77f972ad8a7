// The one definition of every document that whostarted prints. Types and the JSON Schema both come from here.
import * as v from 'valibot';
import { SOURCES } from './sources.ts';

const text = v.string();
const maybeText = v.nullable(text);
const texts = v.array(text);
const count = v.pipe(v.number(), v.integer());
const counts = v.array(count);
const time = v.pipe(text, v.isoTimestamp());

export const verdict = v.picklist(['session', 'none', 'unknown']);

export const source = v.picklist(SOURCES);

export const usage = v.object({ processes: count, cpu_percent: v.number(), memory_bytes: count });

export const session = v.object({
  address: text,
  harness: text,
  id: maybeText,
  kind: v.picklist(['session', 'subagent']),
  state: v.picklist(['running', 'idle', 'ended', 'elsewhere', 'unknown']),
  pids: counts,
  title: maybeText,
  cwd: maybeText,
  started_at: v.nullable(time),
  ended_at: v.nullable(time),
  parent: maybeText,
  parent_source: v.nullable(source),
  parent_verdict: verdict,
  agent_path: maybeText,
  depth: v.nullable(count),
  call_id: maybeText,
  resumed_by: maybeText,
  continues: maybeText,
  resume_command: maybeText,
  usage: v.optional(usage),
});

export const evidence = v.object({ source, names: maybeText, used: v.boolean(), detail: text });

export const relative = v.object({ pid: count, name: text });

export const answer = v.object({
  /** The port, name or file that was asked about. */
  target: v.optional(text),
  /** With `--host`: set when the process is on another machine. */
  machine: v.optional(text),
  process: v.object({
    pid: count,
    ppid: count,
    name: text,
    command: text,
    started_at: time,
    zombie: v.boolean(),
    environment: v.picklist(['readable', 'wiped', 'hidden', 'gone']),
    cpu_seconds: v.nullable(v.number()),
    memory_bytes: v.nullable(count),
  }),
  verdict,
  candidates: texts,
  started_by: maybeText,
  source: v.nullable(source),
  hosts: texts,
  orphaned: v.nullable(v.boolean()),
  call: v.nullable(v.object({ id: text, command: maybeText, at: v.nullable(time) })),
  chain: v.array(session),
  evidence: v.array(evidence),
  /** Only when no session is named: the processes above it, nearest first, and what plainly launched them. */
  ancestors: v.optional(v.array(relative)),
  origin: v.optional(maybeText),
});

export const detachedTree = v.object({
  /** The top process comes first. */
  pids: counts,
  adopted_by: v.nullable(relative),
  output: maybeText,
  ports: counts,
});

export const orphanGroup = v.object({
  session,
  /** The session's root has ended and its host is gone. */
  ended: v.boolean(),
  trees: v.array(detachedTree),
  processes: v.array(answer),
  usage: v.optional(usage),
});

export const recorded = v.object({
  at: time,
  confirmed_until: time,
  next_change: v.nullable(time),
  gap: v.boolean(),
});

export const envelope = { schema: v.literal(1), warnings: texts };
/** With `--at`: the moment asked about, and what the journal says of it. */
const past = { asked_at: v.optional(time), recorded: v.optional(recorded) };

export const answersDocument = v.object({
  ...envelope,
  answers: v.array(answer),
  not_found: texts,
  /** Rows for the addresses in `hosts` and `candidates`. */
  sessions: v.array(session),
  ...past,
});

export const treeDocument = v.object({
  ...envelope,
  machine: text,
  taken_at: time,
  sessions: v.array(session),
  parents_elsewhere: v.array(session),
  /** With `--host`: the machines that answered, this one first. */
  machines: v.optional(texts),
  /** With `--all`: every process that a session started. */
  processes: v.optional(v.array(answer)),
  ...past,
});

export const orphansDocument = v.object({
  ...envelope,
  groups: v.array(orphanGroup),
  unattributed: v.array(answer),
  /** Processes with no known starter whose environment could not be read. */
  unexamined: v.object({ hidden: count, wiped: count }),
  ...past,
});

export const sessionDocument = v.object({
  ...envelope,
  session,
  /** Its starter first, then each parent in turn. */
  chain: v.array(session),
  children: v.array(session),
  processes: v.array(answer),
  /** Those of `processes` that serve no one else: no shared server, and nothing in doubt. */
  pids: counts,
});

export const recordDocument = v.object({
  ...envelope,
  written: v.picklist(['tree', 'heartbeat', 'nothing']),
  journal: text,
  /** With `--keep`. */
  pruned_bytes: v.optional(count),
});

export const crontabDocument = v.object({
  ...envelope,
  /** The line that was added or removed. */
  line: maybeText,
  changed: v.boolean(),
  dry_run: v.boolean(),
});

export const hooksDocument = v.object({
  ...envelope,
  /** What the hooks run once they are installed. Null for an uninstall. */
  command: maybeText,
  agents: v.array(v.object({ harness: text, file: text, changed: v.boolean() })),
  dry_run: v.boolean(),
});

const span = v.object({ from: time, to: time });

export const historyDocument = v.object({
  ...envelope,
  machine: text,
  since: time,
  until: time,
  /** Each as it was last recorded. A parent that did not run in the period has no spans. */
  sessions: v.array(v.object({ ...session.entries, spans: v.array(span) })),
  gaps: v.array(span),
  /** The first record of each new boot. */
  reboots: v.array(time),
});

/** Holds no command line, title, id, user name or machine name. */
export const doctorDocument = v.object({
  ...envelope,
  version: text,
  node: text,
  system: text,
  /** Null when the process table cannot be read. */
  adapter: maybeText,
  environments: v.object({ readable: count, wiped: count, hidden: count }),
  agent_homes: v.array(v.object({ harness: text, path: text, versions: texts })),
  journals: v.array(v.object({ path: text, lines: count, unrecognised: count })),
  hooks: v.array(v.object({ harness: text, installed: v.boolean() })),
  /** `installed` is null when the crontab cannot be read. */
  recording: v.object({ installed: v.nullable(v.boolean()), last_record: v.nullable(time), current: v.boolean() }),
  problems: v.array(v.object({ problem: text, fix: text })),
});

export const errorDocument = v.object({
  schema: envelope.schema,
  error: v.object({
    code: v.picklist(['not_found', 'not_recorded', 'usage', 'ambiguous', 'unreadable', 'unwritable', 'internal']),
    message: text,
  }),
});
