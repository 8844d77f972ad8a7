import { emitKeypressEvents, type Key } from 'node:readline';
import { write } from '../terminal/output.ts';

/** The alternate screen, with no cursor, and long lines cut off by the terminal. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

export interface Listeners {
  onKey(key: Key): void;
  onResize(): void;
  onSignal(signal: (typeof SIGNALS)[number]): void;
}

/** Takes over the terminal until the returned function is called, or the process ends in any way that it can see. */
export function enterFullScreen({ onKey, onResize, onSignal }: Listeners): () => void {
  const { stdin, stdout } = process;
  const leave = (): void => {
    process.off('exit', leave);
    stdout.off('resize', onResize);
    if (stdin.isTTY) stdin.setRawMode(false).pause();
    write(LEAVE);
  };
  process.on('exit', leave);
  for (const signal of SIGNALS) process.once(signal, () => onSignal(signal));
  stdout.on('resize', onResize);
  if (stdin.isTTY) {
    emitKeypressEvents(stdin);
    stdin.setRawMode(true).on('keypress', (_, key: Key) => onKey(key));
  }
  write(ENTER);
  return leave;
}

/** Replaces each row in one write, which does not flicker as clearing the screen would. */
export const paint = (rows: readonly string[]): void =>
  void write(rows.map((row, index) => `\x1b[${index + 1}H\x1b[2K${row}`).join(''));
