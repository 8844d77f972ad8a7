/** `<harness>:<id>`, with `@<machine>` added for another machine's session. */
export type Address = string;

export interface AddressParts {
  harness: string;
  id: string;
  machine: string | null;
}

const ID = /^\w[\w.:-]{0,199}$/;
const HARNESS = /^[a-z][a-z0-9_-]{0,63}$/;
const WRITTEN_ADDRESS = /^(?:sc:([\w-]{1,64}):)?([^:@]+):([^@]+)(?:@([\w.-]{1,253}))?$/;

/** Ids come from other processes and go into paths, so only plain ones pass. */
export const isId = (text: unknown): text is string => typeof text === 'string' && ID.test(text);

/** `sc:<machine>:agent:<name>` is a named agent, not a session. */
export const isHarness = (text: unknown): text is string =>
  typeof text === 'string' && HARNESS.test(text) && text !== 'sc' && text !== 'agent';

export const addressOf = (harness: string, id: string, machine: string | null = null): Address =>
  machine ? `${harness}:${id}@${machine}` : `${harness}:${id}`;

/** Splits an address that whostarted made or has already parsed. */
export function partsOf(address: Address): AddressParts {
  const [local = '', machine = null] = address.split('@');
  const colon = local.indexOf(':');
  return { harness: local.slice(0, colon), id: local.slice(colon + 1), machine };
}

/** Reads an address in our form or supercode's (`sc:<machine>:<harness>:<id>`). One that names this machine is local. */
export function parseAddress(text: string, thisMachine: string): Address | null {
  const [, prefix, harness, id = '', suffix] = WRITTEN_ADDRESS.exec(text) ?? [];
  if (!isHarness(harness) || !id.split('/').every(isId)) return null;
  const named = prefix ?? suffix;
  const machine = named ? machineName(named) : thisMachine;
  return addressOf(harness, id, machine === thisMachine ? null : machine);
}

/** The short host name, spelled as supercode spells it. */
export const machineName = (hostname: string): string =>
  hostname
    .replace(/\..*/, '')
    .toLowerCase()
    .replace(/[^a-z0-9_-]/g, '-');

/** Stands in for the id of a session that has none: its host's identity, or nothing at all. */
export const placeholderId = (host?: { pid: number; start: string }): string =>
  host ? `host-${host.pid}-${host.start.replace(/\W/g, '')}` : 'unknown';

export const isPlaceholderId = (id: string): boolean => id === 'unknown' || /^host-\d+-/.test(id);
