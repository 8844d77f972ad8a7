import * as v from 'valibot';
import { machineName } from '../../contract/address.ts';
import { errorDocument, treeDocument } from '../../contract/schemas.ts';
import type { TreeDocument } from '../../contract/types.ts';
import { parseFields } from '../../untrusted/fields.ts';

const MACHINE_NAME_LIMIT = 64;

/** Another machine's tree. Keys that we do not know are dropped, and with them any nesting deeper than our own. */
export function parseReply(text: string): TreeDocument {
  // A login script may greet first.
  const reply = parseFields(text.slice(Math.max(0, text.search(/^\{/m))));
  if (!reply) throw new Error('its reply is not a JSON document');
  if (typeof reply.schema === 'number' && reply.schema !== 1)
    throw new Error(`it answers in schema ${reply.schema}, and this whostarted reads schema 1`);
  if (v.is(errorDocument, reply)) throw new Error(reply.error.message);

  const { success, output: tree, issues } = v.safeParse(treeDocument, reply, { abortEarly: true });
  if (!success) throw new Error(`its reply is not a tree: ${v.getDotPath(issues[0])} is missing or wrong`);
  if (!tree.machine || tree.machine !== machineName(tree.machine).slice(0, MACHINE_NAME_LIMIT))
    throw new Error('its reply is not a tree: machine is not a machine name');

  const rows = [...tree.sessions, ...tree.parents_elsewhere];
  const known = new Set([null, ...rows.map(({ address }) => address)]);
  const open = rows.find(({ parent, resumed_by }) => !known.has(parent) || !known.has(resumed_by));
  if (open) throw new Error(`its reply has no row for the session that started or resumed ${open.address}`);
  return tree;
}
