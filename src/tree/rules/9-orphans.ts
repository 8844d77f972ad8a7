// Rule 9. An orphan has a starter, and no host of that starter above it, whoever adopted it.
import { type Address, isPlaceholderId, partsOf } from '../../contract/address.ts';
import type { Process } from '../../proc/process.ts';
import type { Facts } from '../facts.ts';
import type { Finding } from '../finding.ts';
import type { Places } from '../place.ts';
import { holds, hostsOf, rootOf } from './1-proven-host.ts';
import { isSandboxed, stateOf } from './7-missing-marks.ts';

/** People pipe orphans into `kill`, so any doubt gives null. */
export function isOrphaned(facts: Facts, places: Places, process: Process, finding: Finding): boolean | null {
  const { starter, claim, top = process } = finding;
  if (finding.verdict === 'none' || places.serverAt(process) || facts.hostAt(process)?.isApart) return false;
  if (!starter) return null;

  const { boundary, isAdopted, isCutOff, parentInTree } = places.of(top);
  // Only the host itself can have given its own child a mark of its own kind, though the thread be closed or unlisted.
  const parentHost = !isAdopted && boundary?.process.pid === top.ppid ? boundary.host : null;
  if (parentHost && claim?.harness === parentHost.harness) return false;
  if (claim?.setBy?.pid === top.ppid) return false;
  for (const above of places.boundariesAbove(process)) {
    if (above.process === claim?.setBy || (above.host && holds(facts, above.host, starter))) return false;
  }

  const presence = facts.presence(rootOf(facts, starter));
  if (presence === 'out-of-view' || isSandboxed(facts) || isPlaceholderId(partsOf(starter).id)) return null;
  if (wasHandedOver(facts, starter, finding)) return null;
  // An unknown host, or a known one behind a hidden process, may be above it after all.
  const mayBeAttached =
    presence === 'unrecorded' ? !isAdopted || parentInTree !== null : isCutOff && presence.length > 0;
  return mayBeAttached ? null : true;
}

/** A session that moves to another process takes its running tasks along, though they lose their parent. */
function wasHandedOver(facts: Facts, starter: Address, { call, top }: Finding): boolean {
  const { movedTo } = facts.record(rootOf(facts, starter));
  if (!movedTo || hostsOf(facts, movedTo).length === 0) return false;
  // A task runs only as long as its shell, which leads its group.
  const mayBeATask = !top?.pgid || facts.process(top.pgid) !== null;
  return facts.calls(starter, top?.startedAt ?? 0)?.find(({ id }) => id === call()?.id)?.lingers ?? mayBeATask;
}

/** The starter's root session has ended, and its host is gone: it has not merely cleared or moved. */
export function isOver(facts: Facts, { starter, claim }: Finding): boolean {
  if (!starter || claim?.setBy) return false;
  const root = rootOf(facts, starter);
  const { movedTo } = facts.record(root);
  return stateOf(facts, root) === 'ended' && (!movedTo || stateOf(facts, movedTo) === 'ended');
}
