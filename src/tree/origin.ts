// Where a process comes from when no session started it.
import type { Answer } from '../contract/types.ts';
import type { Process } from '../proc/process.ts';
import type { Facts } from './facts.ts';
import type { Places } from './place.ts';
import { ancestorsOf } from './rules/8-pid-identity.ts';
import { SERVICE_MANAGER } from './servers.ts';

const ANCESTOR_LIMIT = 32;
const CONTAINER = /[/-](docker|libpod|kubepods|lxc)[/.-]/;
/** A user's service manager holds that user's whole desktop, so it says nothing. */
const UNIT = /\/(?!user@)([^/\n]+\.service)$/m;

export function originOf(facts: Facts, places: Places, process: Process): Pick<Answer, 'ancestors' | 'origin'> {
  const ancestors: NonNullable<Answer['ancestors']> = [];
  for (const { pid, name } of ancestorsOf(facts, process)) if (ancestors.push({ pid, name }) === ANCESTOR_LIMIT) break;
  return { ancestors, origin: plainOrigin(facts, places, process) };
}

function plainOrigin(facts: Facts, places: Places, process: Process): string | null {
  const { boundary, isAdopted } = places.of(process);
  if (boundary?.server && !isAdopted && boundary.server !== SERVICE_MANAGER) return boundary.server.label;
  if (process.state === 'kernel') return 'the kernel';
  const cgroup = facts.cgroup(process) ?? '';
  const [, container] = CONTAINER.exec(cgroup) ?? [];
  const [, unit] = UNIT.exec(cgroup) ?? [];
  return container ? `a container (${container})` : unit ? `the systemd unit ${unit}` : null;
}
