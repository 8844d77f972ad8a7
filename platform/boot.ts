import { uptime } from 'node:os';

/** Where the system gives no boot id, the minute of the boot stands in for it. */
export const bootByUptime = (): string => `booted-${Math.round((Date.now() / 1000 - uptime()) / 60)}`;
