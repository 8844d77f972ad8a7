import type { Address } from '../contract/address.ts';
import type { Session, TreeDocument } from '../contract/types.ts';
import type { Resolver } from './resolver.ts';
import { stateOf } from './rules/7-missing-marks.ts';

export const isLive = ({ state }: Pick<Session, 'state'>): boolean => state === 'running' || state === 'idle';

export const oldestFirst = (a: Session, b: Session): number =>
  a.started_at === b.started_at
    ? a.address < b.address
      ? -1
      : 1
    : (a.started_at ?? '') < (b.started_at ?? '')
      ? -1
      : 1;

/** The sessions that hosts hold, and their subagents that no host lists. */
export function liveSessions(resolver: Resolver): Session[] {
  const { facts } = resolver;
  const held = facts.hosts().flatMap(({ sessions }) => sessions);
  const addresses = new Set([...held, ...held.flatMap((session) => facts.subagents(session, true))]);
  // One session at a time, since its state and its row come from the same file.
  return [...addresses]
    .flatMap((address) => (isLive({ state: stateOf(facts, address) }) ? resolver.session(address) : []))
    .sort(oldestFirst);
}

/** `alsoNamed` get rows too. Every `parent` and `resumed_by` then resolves to one. */
export function sessionTree(
  resolver: Resolver,
  alsoNamed: Address[] = [],
): Pick<TreeDocument, 'sessions' | 'parents_elsewhere'> {
  const all = withAncestors(resolver, [...liveSessions(resolver), ...alsoNamed.map(resolver.session)]).sort(
    oldestFirst,
  );
  return { sessions: all.filter(isLive), parents_elsewhere: all.filter((row) => !isLive(row)) };
}

/** The rows, and those of their parents and resumers at any distance. */
export function withAncestors(resolver: Resolver, sessions: readonly Session[]): Session[] {
  const rows = new Set(sessions);
  for (const { parent, resumed_by } of rows) {
    for (const address of [parent, resumed_by]) if (address) rows.add(resolver.session(address));
  }
  return [...rows];
}
