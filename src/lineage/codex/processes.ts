// The same executable is a host, a client, a daemon or a sandbox. Only what it holds open proves which.
import type { Process } from '../../proc/process.ts';
import { baseName } from '../../proc/program.ts';
import type { ProcessTable } from '../../proc/table.ts';

/** The script runner and the outer sandbox have names of their own, and never hold a thread. */
const NAME = /^codex(?!-code-mode|-linux-san)/;

export const mayBeCodex = (name: string): boolean => NAME.test(name);

/**
 * On Linux a link with another name changes the process's name, but not its executable. An adapter that counts no
 * threads would have to look up every process's, which is slow.
 */
export const isCodex = (table: ProcessTable, process: Process): boolean =>
  mayBeCodex(process.name) ||
  ((process.threads ?? 1) > 1 &&
    !process.name.startsWith('codex') &&
    NAME.test(baseName(table.executable(process) ?? '')));

export const isSandbox = (args: readonly string[]): boolean => (args[0] ?? '').endsWith('codex-linux-sandbox');

/** An app server on standard input has one client, its parent. One that listens, and its updater, serve anyone. */
export function isDaemon(args: readonly string[]): boolean {
  if (isSandbox(args) || !args.includes('app-server')) return false;
  const listens = args.some((arg) => /^(?:--listen=)?(?:unix|wss?):\/\//.test(arg));
  return listens || args.includes('--managed-daemon') || args[args.indexOf('app-server') + 1] === 'daemon';
}

/** It takes no lock and writes no rollout. */
export const isEphemeral = (args: readonly string[]): boolean =>
  !isSandbox(args) && args.includes('--ephemeral') && !args.includes('--remote');

/** `codex exec` makes a new thread unless it is told otherwise. */
export const neverResumes = (args: readonly string[]): boolean => args[1] === 'exec' && !args.includes('resume');
