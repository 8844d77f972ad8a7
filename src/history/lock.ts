// One claim file for each contender: whoever sees only its own holds the lock.
// Names are never reused, so clearing away a dead claim cannot remove a live one.
import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { errnoOf, WhostartedError } from '../contract/error.ts';
import { writing } from './private-files.ts';

/** A claim whose process cannot be looked up is dead once it has been watched this long without being renewed. */
const PATIENCE_MS = 10_000;
const LONGEST_PAUSE_MS = 200;
const CLAIM = /^(.+)\.([1-9]\d{0,8})\.\w+$/;

/** Monotonic, like `performance.now()`, which takes a millisecond to load. */
const now = (): number => 1000 * process.uptime();

/** Throws once the lock has been lost, so call it before each write. */
export type Renew = () => void;

/** `scope` names the process table that our pid belongs to. */
export async function withLock<T>(
  folder: string,
  scope: string,
  use: (renew: Renew) => Promise<T>,
  patienceMs = PATIENCE_MS,
): Promise<T> {
  const ourScope = encodeURIComponent(scope);
  const name = `${ourScope}.${process.pid}.${Math.random().toString(36).slice(2)}`;
  const claim = `${folder}/${name}`;
  const isAbandoned = watcher(folder, patienceMs);

  const isAlone = (): boolean =>
    readdirSync(folder).every((other) => {
      const [, otherScope, pid] = CLAIM.exec(other) ?? [];
      if (other === name || !pid) return true;
      const isDead = (otherScope === ourScope && !exists(Number(pid))) || isAbandoned(other);
      if (isDead) rmSync(`${folder}/${other}`, { force: true });
      return isDead;
    });

  const tryToClaim = (): boolean => {
    if (!isAlone()) return false;
    writeFileSync(claim, '', { mode: 0o600 });
    if (isAlone()) return true;
    rmSync(claim, { force: true });
    return false;
  };

  const deadline = now() + 6 * patienceMs;
  for (let tries = 1; !writing(claim, tryToClaim); tries++) {
    if (now() > deadline) throw new WhostartedError('unwritable', `another recorder still holds ${folder}`);
    await pause(Math.random() * Math.min(LONGEST_PAUSE_MS, 10 * tries));
  }
  try {
    return await use(() => renew(claim));
  } finally {
    rmSync(claim, { force: true });
  }
}

function renew(claim: string): void {
  try {
    utimesSync(claim, new Date(), new Date());
  } catch (cause) {
    throw new WhostartedError('unwritable', 'this recorder stalled, and another has taken over its lock', { cause });
  }
}

/** Signal 0 only asks. */
function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) !== 'ESRCH';
  }
}

/** Goes by our own monotonic clock, since the claimant's may differ or be set. */
function watcher(folder: string, patienceMs: number): (name: string) => boolean {
  const firstSeen = new Map<string, number>();
  return (name) => {
    const state = `${name} ${statSync(`${folder}/${name}`, { throwIfNoEntry: false })?.mtimeMs}`;
    const since = firstSeen.get(state) ?? now();
    firstSeen.set(state, since);
    return now() - since > patienceMs;
  };
}
