import { groupBy } from '../contract/group.ts';
import { memoize, once } from '../contract/memoize.ts';
import type { Environment, Variables } from '../env/variables.ts';
import { redact, redactArguments } from '../untrusted/redact.ts';
import type { Absence, Process } from './process.ts';
import type { Inside, OpenFile, ProcessSource } from './source.ts';

const NEAR = 256;

/** The process table for one question. Each thing is read when it is first needed, and only once. */
export class ProcessTable {
  readonly source: ProcessSource;
  private readonly known = new Map<number, Process | Absence>();
  private isWhole = false;

  constructor(source: ProcessSource) {
    this.source = source;
  }

  readonly pids = once((): number[] => this.source.pids());
  readonly all = once((): Process[] => {
    this.isWhole = true;
    return this.listed(this.pids());
  });
  readonly environment = memoize((process: Process): Environment => this.source.environment(process));
  /** For deciding only. What is shown or stored is `command`. */
  readonly args = memoize((process: Process): readonly string[] => this.source.args(process));
  readonly command = memoize((process: Process): string => redactArguments(this.args(process)).trim());
  readonly uid = memoize((process: Process): number | null => this.source.uid(process));
  readonly executable = memoize((process: Process): string | null => this.source.executable(process));
  readonly openFiles = memoize((process: Process): OpenFile[] | null => this.source.openFiles(process));
  readonly inside = memoize((process: Process): Inside | null => this.source.inside?.(process) ?? null);
  private readonly byParent = once(() => groupBy(this.all(), ({ ppid }) => ppid));

  lookUp(pid: number, isListed = false): Process | Absence {
    let found = this.known.get(pid);
    if (!found) {
      found = this.source.process(pid, isListed);
      // A process that takes a title has the start of it as its name.
      if ('name' in found && /=| -/.test(found.name)) found = { ...found, name: redact(found.name) };
      this.known.set(pid, found);
    }
    return found;
  }

  find(pid: number, isListed = false): Process | null {
    const found = this.lookUp(pid, isListed);
    return 'absent' in found ? null : found;
  }

  /** The process that asks. Null when it is not in this table. */
  own(): Process | null {
    return this.find(this.source.view.ownPid ?? 0);
  }

  /** Empty unless the environment is readable. */
  variables(process: Process): Variables {
    return this.environment(process).variables ?? {};
  }

  output(process: Process): string | null {
    if (this.source.descriptor) return this.source.descriptor(process, 1);
    return this.openFiles(process)?.find(({ fd }) => fd === 1)?.path ?? null;
  }

  children(process: Process): Process[] {
    const pids = this.isWhole ? null : this.source.childPids?.(process);
    return pids ? this.listed(pids) : (this.byParent().get(process.pid) ?? []);
  }

  /** Tries every process, from `pid` downwards, so that a search for one that began shortly before it ends early. */
  someNear(pid: number, test: (process: Process) => boolean): boolean {
    if (this.isWhole) return this.all().some(test);
    const passes = (process: Process | null): boolean => process !== null && test(process);
    // Listing a large table takes longer than the rest of an answer.
    for (let near = pid - 1; this.source.exists && near > Math.max(0, pid - NEAR); near--) {
      if (!this.source.exists(near)) continue;
      const found = this.lookUp(near);
      if (passes(this.find('of' in found ? found.of : near, true))) return true;
    }
    const pids = this.pids();
    const inOrder = [...pids.filter((one) => one > pid), ...pids.filter((one) => one <= pid)].reverse();
    return inOrder.some((one) => passes(this.find(one, true)));
  }

  private listed(pids: readonly number[]): Process[] {
    return pids.map((pid) => this.find(pid, true)).filter((process) => process !== null);
  }
}
