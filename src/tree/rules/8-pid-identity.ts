// Rule 8. A pid is not an identity.
import type { Process } from '../../proc/process.ts';
import type { Facts } from '../facts.ts';

/** A parent younger than its child is another process that was given the same pid. */
export function parentOf(facts: Facts, process: Process): Process | null {
  const parent = process.ppid === 0 || process.ppid === process.pid ? null : facts.process(process.ppid);
  return parent && parent.startedAt <= process.startedAt ? parent : null;
}

/** No field says that a process was adopted. But a true child is in its parent's session, unless it leads its own. */
export const wasAdopted = ({ pid, sid }: Process, parent: Process): boolean =>
  sid !== 0 && sid !== pid && sid !== parent.sid;

/** Within one clock tick, the lower pid came first. */
export const beganBefore = (a: Process, b: Process): boolean => (a.startedAt - b.startedAt || a.pid - b.pid) < 0;

/** The processes above one, nearest first. Pids read at different moments can form a loop, which ends it. */
export function* ancestorsOf(facts: Facts, process: Process): Generator<Process> {
  const seen = new Set([process]);
  for (let at = parentOf(facts, process); at && !seen.has(at); at = parentOf(facts, at)) {
    seen.add(at);
    yield at;
  }
}
