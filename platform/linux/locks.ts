import { statfsSync, statSync } from 'node:fs';
import type { ProcFs } from './proc-fs.ts';

/** ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs. A FUSE or network file system may keep its locks to itself. */
const LISTS_ITS_LOCKS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630];

/** Parses `/proc/locks`, keeping each `flock` that is held. A file's device is left out, as Btrfs gives `stat` another. */
export const parseLocks = (text: string): { pid: number; inode: string }[] =>
  Array.from(text.matchAll(/^\d+: FLOCK +\w+ +\w+ +(\d+) \w+:\w+:(\d+) /gm), ([, pid, inode = '']) => ({
    pid: Number(pid),
    inode,
  }));

/** Those that have locked a file, or for a folder any file. Null when the kernel's list cannot be relied on for that path. */
export function readLockers(proc: ProcFs, path: string): number[] | null {
  try {
    const stats = statSync(path, { bigint: true });
    if (!LISTS_ITS_LOCKS.includes(statfsSync(path).type)) return null;
    // The list comes a page at a time, and skips a line when another lock goes meanwhile. Only the first reading is slow.
    const readings = [proc.text('locks', true), proc.text('locks', true)];
    if (readings.includes(null)) return null;
    const locks = parseLocks(readings.join('')).filter(({ inode }) => stats.isDirectory() || inode === `${stats.ino}`);
    return [...new Set(locks.map(({ pid }) => pid))];
  } catch {
    return null;
  }
}
