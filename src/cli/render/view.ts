import { type Address, isPlaceholderId, partsOf } from '../../contract/address.ts';
import type { Session } from '../../contract/types.ts';

/** What the lines of one document share. */
export interface View {
  /** Ages are counted back from here. */
  now: number;
  width: number;
  /** The agent and a short id. */
  nameOf(address: Address): string;
}

const SHORT_ID = 8;

function sharedLength(a: string, b = ''): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** A short id is the shortest start that is unique among `sessions`. Codex ids begin with a time, and so are alike. */
export function viewOf(sessions: readonly Pick<Session, 'address'>[], now: number, width: number): View {
  const ids = [...new Set(sessions.flatMap(({ address }) => partsOf(address).id.split('/')))].sort();
  const short = new Map(
    ids.map((id, index) => {
      const length = Math.max(SHORT_ID, 1 + sharedLength(id, ids[index - 1]), 1 + sharedLength(id, ids[index + 1]));
      return [id, id.slice(0, length)];
    }),
  );
  const nameOf = (address: Address): string => {
    const { harness, id, machine } = partsOf(address);
    const shown = id.split('/').map((part) => short.get(part) ?? part.slice(0, SHORT_ID));
    return `${harness} ${isPlaceholderId(id) ? '(id unknown)' : shown.join('/')}${machine ? `@${machine}` : ''}`;
  };
  return { now, width, nameOf };
}
