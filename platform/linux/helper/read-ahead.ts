import { runtime, tuneForOneScan } from '../../../src/contract/runtime.ts';
import type { Environment } from '../../../src/env/variables.ts';
import type { Process } from '../../../src/proc/process.ts';
import type { ReadAhead } from '../../../src/proc/source.ts';
import type { ProcFs } from '../proc-fs.ts';
import { tableSizeAtMost } from '../system.ts';
import { Helper, helperThread, type Taker } from './helper.ts';

/** Starting a thread takes as long as reading this many processes. */
const WORTH_A_THREAD = 1500;

const pidsOf = (processes: readonly Process[]): number[] => processes.map(({ pid }) => pid);

/** What the helper has read for one question. On a small table that is nothing. */
export class LinuxReadAhead implements ReadAhead {
  statOf?: Taker<'stat'>;
  openFilesOf?: Taker<'openFiles'>;
  /** By pid, those that were not plain. */
  readonly environments = new Map<number, Environment>();
  private environmentOf?: Taker<'environment'>;
  private helper?: Helper;
  private readonly proc: ProcFs;
  private readonly pids: () => number[];

  constructor(proc: ProcFs, pids: () => number[]) {
    this.proc = proc;
    this.pids = pids;
  }

  expectScan(): void {
    if (tableSizeAtMost(this.proc) < WORTH_A_THREAD) return;
    // The thread gets ready while the table is listed.
    const thread = helperThread();
    if (thread) this.helper = new Helper(thread, this.proc);
    else if (runtime.isShortLived) tuneForOneScan();
    this.statOf = this.helper?.share('stat', this.pids());
  }

  expectEnvironments(processes: readonly Process[]): void {
    // Reading a blocked process's memory could hang.
    this.environmentOf = this.helper?.share('environment', pidsOf(processes.filter(({ state }) => state === 'live')));
  }

  expectOpenFiles(processes: readonly Process[]): void {
    this.openFilesOf = this.helper?.share('openFiles', pidsOf(processes));
  }

  foundPlain({ pid }: Process): boolean {
    const environment = this.environmentOf?.(pid);
    if (environment && environment !== 'plain') this.environments.set(pid, environment);
    return environment === 'plain';
  }
}
