// The one place that asks which system this is.
import { WhostartedError } from '../src/contract/error.ts';
import type { ProcessSource } from '../src/proc/source.ts';
import type { Warn } from '../src/untrusted/folder.ts';
import { LinuxSource } from './linux/source.ts';

export interface PlatformOptions {
  /** Forces an adapter: `linux`, `ps` or `portable`. */
  platform?: string;
  /** Another `/proc`. */
  proc?: string;
}

export async function openSource(
  { platform = 'linux', proc = '/proc' }: PlatformOptions,
  warn: Warn,
): Promise<ProcessSource> {
  if (platform === 'linux') return new LinuxSource(proc, warn);
  throw new WhostartedError('usage', `unknown platform "${platform}": use linux, ps or portable`);
}
