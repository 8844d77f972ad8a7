export interface Process {
  pid: number;
  /** 0 when the parent lies outside the pid namespace. */
  ppid: number;
  /** Process group and session. 0 when unknown, or outside the pid namespace. */
  pgid: number;
  sid: number;
  /** The kernel's short name for it, possibly cut to 15 bytes. */
  name: string;
  /** `blocked` is an uninterruptible wait, in which reading its memory may hang. */
  state: 'live' | 'zombie' | 'blocked' | 'kernel';
  /** The system's own start value, as Claude Code writes it in `procStart`. With the pid and the view, an identity. */
  start: string;
  /** Epoch milliseconds. It moves when the clock is set, so it is for display and for matching calls only. */
  startedAt: number;
  threads: number | null;
  cpuSeconds: number | null;
  memoryBytes: number | null;
}

/** Why a pid has no process. */
export type Absence = { absent: 'gone' | 'denied' } | { absent: 'thread'; of: number };

/** The place that a process table is seen from. Pids from two different views have nothing to do with each other. */
export interface View {
  /** Differs from one boot to the next. */
  boot: string;
  /** Such as `pid:[4026531836]`. Empty where the system has no pid namespaces. */
  pidNamespace: string;
  /** Our own pid in this table. Null when we are not in it. */
  ownPid: number | null;
  /** Other users' processes are left out of the table. */
  hidesProcesses: boolean;
  /** How much later than its `startedAt` a process may really have started. */
  clockErrorMs: number;
}

/** Unique within a view. */
export const identityOf = ({ pid, start }: Pick<Process, 'pid' | 'start'>): string => `${pid}:${start}`;
