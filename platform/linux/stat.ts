import type { Process } from '../../src/proc/process.ts';

/** Clock ticks are 10 ms on every architecture that Node runs on. */
export const TICK_MS = 10;

export interface Units {
  bootedAt: number;
  pageSize: number;
}

const KERNEL_THREAD = 0x200000;
const [SPACE, OPEN, CLOSE, MINUS, ZERO] = [32, 40, 41, 45, 48];

// Numbered as in proc(5).
const FIELD = { state: 3, ppid: 4, pgid: 5, sid: 6, flags: 9, user: 14, system: 15, threads: 20, start: 22, rss: 24 };
const values = new Float64Array(FIELD.rss + 1);
const field = (index: number): number => values[index] ?? 0;

/** Parses `/proc/PID/stat` in place, since a scan does it thousands of times. The name may hold any byte, `)` too. */
export function parseStat(pid: number, bytes: Buffer, { bootedAt, pageSize }: Units): Process | null {
  const close = bytes.lastIndexOf(CLOSE);
  let index = FIELD.ppid;
  for (let at = close + 4, value = 0; at < bytes.length && index <= FIELD.rss; at++) {
    const byte = bytes[at] ?? SPACE;
    if (byte > SPACE) {
      if (byte !== MINUS) value = value * 10 + byte - ZERO;
    } else {
      values[index++] = value;
      value = 0;
    }
  }
  if (close < 0 || index <= FIELD.rss) return null;
  return {
    pid,
    ppid: field(FIELD.ppid),
    pgid: field(FIELD.pgid),
    sid: field(FIELD.sid),
    name: bytes.toString('utf8', bytes.indexOf(OPEN) + 1, close),
    state: stateOf(String.fromCharCode(bytes[close + 2] ?? 0)),
    start: String(field(FIELD.start)),
    startedAt: bootedAt + field(FIELD.start) * TICK_MS,
    threads: field(FIELD.threads),
    cpuSeconds: ((field(FIELD.user) + field(FIELD.system)) * TICK_MS) / 1000,
    memoryBytes: field(FIELD.rss) * pageSize,
  };
}

function stateOf(letter: string): Process['state'] {
  if (field(FIELD.flags) & KERNEL_THREAD) return 'kernel';
  if (letter === 'D') return 'blocked';
  // With threads left it is alive, and only its main thread has ended.
  return (letter === 'Z' || letter === 'X') && field(FIELD.threads) <= 1 ? 'zombie' : 'live';
}
