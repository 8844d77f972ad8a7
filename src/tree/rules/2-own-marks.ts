// Rule 2. A host's own marks name its starter, never itself.
import type { Claim } from '../../lineage/reader.ts';
import type { Process } from '../../proc/process.ts';
import type { Facts } from '../facts.ts';

/** Such a mark is left over from an earlier run of the same session. */
export const namesItself = (facts: Facts, claim: Claim, process: Process): boolean =>
  claim.address !== null && (facts.hostAt(process)?.sessions.includes(claim.address) ?? false);
