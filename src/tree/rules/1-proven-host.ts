// Rule 1. A host is proven, not named. The proof is each agent's own business; here is what follows from it.
import type { Address } from '../../contract/address.ts';
import type { Claim, Host } from '../../lineage/reader.ts';
import type { Process } from '../../proc/process.ts';
import type { Facts } from '../facts.ts';
import { type Finding, startedBy, unknown } from '../finding.ts';

export const rootOf = (facts: Facts, session: Address): Address => facts.record(session).root ?? session;

export function hostsOf(facts: Facts, session: Address): Host[] {
  const presence = facts.presence(session);
  return typeof presence === 'string' ? [] : presence;
}

/** Whether the host holds the session or its family. */
export const holds = (facts: Facts, host: Host, session: Address): boolean =>
  host.sessions.includes(session) || host.sessions.includes(rootOf(facts, session));

/** The live process that set a mark. A host that is younger than the marked process only resumed the session. */
export function setterOf(facts: Facts, claim: Claim, marked: Process): Process | null {
  if (claim.setBy || !claim.address) return claim.setBy;
  const hosts = [...hostsOf(facts, claim.address), ...hostsOf(facts, rootOf(facts, claim.address))];
  return hosts.find(({ process }) => process.startedAt <= marked.startedAt)?.process ?? null;
}

/** For a process under a host with no mark to go by: the one session there that existed when it began. */
export function sessionOfHost(facts: Facts, host: Host, process: Process): Finding {
  const latest = process.startedAt + facts.clockErrorMs;
  const existing = host.sessions.filter((session) => (facts.record(session).startedAt ?? 0) <= latest);
  const roots = host.sessions.filter((session) => facts.record(session).kind === 'session');
  const candidates = existing.length > 0 ? existing : roots;
  const { pid } = host.process;
  return candidates.length === 1
    ? startedBy(candidates[0] ?? null, 'ancestry', `it runs under pid ${pid}, which hosts that session`)
    : unknown('ancestry', `it runs under pid ${pid}, which hosts several sessions, and no mark says which`, candidates);
}
