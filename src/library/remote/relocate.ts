import { type Address, addressOf, parseAddress, partsOf } from '../../contract/address.ts';
import type { Answer, Session, TreeDocument } from '../../contract/types.ts';

/** Another machine's tree, in addresses as they are written `here`. That machine is called `name` in them. */
export function relocate(tree: TreeDocument, name: string, here: string): TreeDocument {
  function moved(written: Address): Address {
    const address = parseAddress(written, tree.machine);
    if (!address) throw new Error(`its reply holds an address that is none: ${written}`);
    const { harness, id, machine } = partsOf(address);
    return addressOf(harness, id, machine === here ? null : (machine ?? name));
  }
  const movedOrNull = (address: Address | null): Address | null => (address === null ? null : moved(address));

  const row = (session: Session): Session => ({
    ...session,
    address: moved(session.address),
    parent: movedOrNull(session.parent),
    resumed_by: movedOrNull(session.resumed_by),
    continues: movedOrNull(session.continues),
  });
  const answer = (one: Answer): Answer => ({
    ...one,
    machine: name,
    started_by: movedOrNull(one.started_by),
    candidates: one.candidates.map(moved),
    hosts: one.hosts.map(moved),
    chain: one.chain.map(row),
    evidence: one.evidence.map((evidence) => ({ ...evidence, names: movedOrNull(evidence.names) })),
  });
  return {
    ...tree,
    machine: name,
    sessions: tree.sessions.map(row),
    parents_elsewhere: tree.parents_elsewhere.map(row),
    processes: tree.processes?.map(answer),
  };
}
