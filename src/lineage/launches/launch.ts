import { type Address, isId, parseAddress } from '../../contract/address.ts';
import { timeOf } from '../../contract/time.ts';
import { asText, type Fields } from '../../untrusted/fields.ts';

/** One line of `launches.jsonl`. It has a session, a pane or both. */
export interface Launch {
  at: number;
  kind: 'start' | 'resume';
  /** Null says that no session started it. Undefined: the line's `by` is not understood, and inference decides. */
  by: Address | null | undefined;
  harness: string | null;
  session: string | null;
  pane: string | null;
}

/** Null for a line that is not a launch. */
export function parseLaunch(fields: Fields | null, machine: string): Launch | null {
  const { at, kind = 'start', by, harness, session, pane } = fields ?? {};
  const time = timeOf(at);
  if (time === null || (kind !== 'start' && kind !== 'resume')) return null;
  if (session == null ? !asText(pane) : !isId(session)) return null;
  return {
    at: time,
    kind,
    by: by === null ? null : (parseAddress(asText(by) ?? '', machine) ?? undefined),
    harness: asText(harness),
    session: asText(session),
    pane: asText(pane),
  };
}
