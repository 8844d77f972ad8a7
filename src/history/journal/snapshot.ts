// Between the documents and the form in which they are stored, where each session has one row and answers name it.
import type { Address } from '../../contract/address.ts';
import type { Answer, OrphanGroup, OrphansDocument, Session, TreeDocument } from '../../contract/types.ts';
import type { Snapshot, StoredAnswer } from './format.ts';
import { withoutPrompt, withoutPromptInCall } from './prompts.ts';

export interface Seen {
  tree: Pick<TreeDocument, 'sessions' | 'parents_elsewhere'>;
  orphans: Pick<OrphansDocument, 'groups' | 'unattributed' | 'unexamined'>;
  hosts: Answer[];
  /** Rows for the addresses in the answers' `hosts` and `candidates`. */
  named: Session[];
}

export function pack({ tree, orphans, hosts, named }: Seen): Snapshot {
  const { sessions, parents_elsewhere } = tree;
  const { groups, unattributed, unexamined } = orphans;
  const answers = [...hosts, ...unattributed, ...groups.flatMap(({ processes }) => processes)];
  const others = byAddress([
    ...named,
    ...groups.map(({ session }) => session),
    ...answers.flatMap(({ chain }) => chain),
  ]);
  for (const { address } of [...sessions, ...parents_elsewhere]) others.delete(address);
  return {
    sessions,
    parents_elsewhere,
    other_sessions: [...others.values()],
    hosts: hosts.map(stored),
    groups: groups.map(({ session, ended, trees, processes }) => ({
      session: session.address,
      ended,
      trees,
      processes: processes.map(stored),
    })),
    unattributed: unattributed.map(stored),
    unexamined,
  };
}

function stored({ chain: _chain, target: _target, process, call, ...rest }: Answer): StoredAnswer {
  const isHost = rest.hosts.length > 0;
  return {
    process: { ...process, command: withoutPrompt(process.command, isHost) },
    ...rest,
    call: call && { ...call, command: call.command && withoutPromptInCall(call.command, isHost) },
  };
}

export function unpack(snapshot: Snapshot): Seen {
  const { sessions, parents_elsewhere, other_sessions, unexamined } = snapshot;
  const rows = byAddress([...other_sessions, ...parents_elsewhere, ...sessions]);
  const withChain = (answer: StoredAnswer): Answer => ({ ...answer, chain: chainOf(answer.started_by, rows) });
  const groups = snapshot.groups.flatMap((group): OrphanGroup[] => {
    const session = rows.get(group.session);
    return session ? [{ ...group, session, processes: group.processes.map(withChain) }] : [];
  });
  return {
    tree: { sessions, parents_elsewhere },
    orphans: { groups, unattributed: snapshot.unattributed.map(withChain), unexamined },
    hosts: snapshot.hosts.map(withChain),
    named: [...rows.values()],
  };
}

const byAddress = (rows: readonly Session[]): Map<Address, Session> => new Map(rows.map((row) => [row.address, row]));

function chainOf(starter: Address | null, rows: ReadonlyMap<Address | null, Session>): Session[] {
  const chain = new Set<Session>();
  for (let row = rows.get(starter); row && !chain.has(row); row = rows.get(row.parent)) chain.add(row);
  return [...chain];
}

/** The part of a snapshot that has its shape. Of a tree's pids, only the first counts. */
export interface Shaped {
  sessions: readonly Session[];
  groups: readonly { session: Address; ended: boolean; trees: readonly { pids: readonly number[] }[] }[];
}

/** Equal for two snapshots that differ only in usage, titles, running against idle, and the like. */
export function shapeOf({ sessions, groups }: Shaped): string {
  const rows = sessions.map(({ address, parent, resumed_by, pids }) => [address, parent, resumed_by, pids.toSorted()]);
  // `ended` is what `orphans --at --ended` selects by, and a host can outlive its session.
  const tops = groups.flatMap(({ session, ended, trees }) => trees.map(({ pids }) => [session, ended, pids[0]]));
  return [...rows, ...tops]
    .map((part) => JSON.stringify(part))
    .sort()
    .join();
}
