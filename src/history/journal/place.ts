// Whose lines are ours. A pid namespace keeps its number only until the next boot, save for the machine's initial one.
import { machineName } from '../../contract/address.ts';
import { WhostartedError } from '../../contract/error.ts';
import type { Entry } from './format.ts';
import type { Line, Lines } from './lines.ts';

const INITIAL_NAMESPACE = 'pid:[4026531836]';

/** Where a recorder runs. */
export type Place = Pick<Entry, 'machine' | 'boot' | 'pid_namespace'>;

/** Whose records are wanted: a recorder's own, or those of a machine or one of its namespaces. */
export type Asker = Pick<Place, 'machine'> & Partial<Place>;

const literal = (text: string): string => text.replace(/\W/g, '\\$&');

/** As `--recorded-on` takes it. */
export const nameOf = ({ machine, pid_namespace }: Place): string =>
  pid_namespace ? `${machine}/${pid_namespace.replace(/\D/g, '')}` : machine;

export function askerNamed(name: string): Asker {
  const [, host, number] = /^([^/]+)(?:\/(\d+))?$/.exec(name) ?? [];
  if (!host) throw new WhostartedError('usage', `"${name}" is not MACHINE or MACHINE/NAMESPACE`);
  return { machine: machineName(host), pid_namespace: number && `pid:[${number}]` };
}

export const onMachine = (lines: Lines, machine: string): Lines =>
  lines.where((line) => line.machine === machine, new RegExp(`"${literal(machine)}"`));

const inNamespace = (lines: Lines, namespace: string): Lines =>
  lines.where((line) => line.pid_namespace === namespace, new RegExp(`"${literal(namespace)}"`));

/** The asker's namespace, and those of other boots that may have been the asker's under another number. */
export function possiblyOurs(all: Lines, { machine, boot, pid_namespace: namespace }: Asker): Lines {
  const lines = onMachine(all, machine);
  if (namespace === undefined) return lines;
  if (boot === undefined || namespace === INITIAL_NAMESPACE) return inNamespace(lines, namespace);
  return lines.where(
    (line) => line.pid_namespace === namespace || (line.boot !== boot && line.pid_namespace !== INITIAL_NAMESPACE),
    new RegExp(`"${literal(namespace)}"|"boot"\\s*:\\s*"(?!${literal(boot)}")`),
  );
}

/** Keeps one namespace of each boot: the asker's if it recorded nearby, else that of `seed` or of the first line met. */
export function oneNamespacePerBoot(lines: Lines, { pid_namespace: ours }: Asker, seed?: Line): Lines {
  const chosen = new Map<string, string>();
  const choose = ({ boot, pid_namespace, start }: Line): string => {
    if (ours === undefined || ours === pid_namespace) return pid_namespace;
    const own = inNamespace(lines, ours).where((line) => line.boot === boot);
    return (own.last(start, lines.reach.tree) ?? own.first(start, lines.reach.tree)) ? ours : pid_namespace;
  };
  const accepts = (line: Line): boolean => {
    if (!chosen.has(line.boot)) chosen.set(line.boot, choose(line));
    return chosen.get(line.boot) === line.pid_namespace;
  };
  if (seed) accepts(seed);
  return lines.where(accepts);
}

export function warnOfNamespace(lines: Lines, asker: Asker, line: Line): void {
  if (line.pid_namespace === (asker.pid_namespace ?? '')) return;
  const doubt = asker.boot === undefined ? '' : ' in another boot, which may not have been this pid namespace';
  lines.warn(`this was recorded on ${nameOf(line)}${doubt}`);
}
