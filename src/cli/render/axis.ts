import { hourOf } from './units.ts';

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const TICKS = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440].map((minutes) => minutes * MINUTE);
const COLUMNS_PER_TICK = 8;

/** A period laid over terminal columns. */
export class Axis {
  readonly columns: number;
  readonly columnMs: number;
  private readonly from: number;

  constructor(since: string, until: string, columns: number) {
    this.from = Date.parse(since);
    this.columns = columns;
    this.columnMs = Math.max(1, Date.parse(until) - this.from) / columns;
  }

  /** Puts `mark` in every column that a span touches, so that the shortest still shows. */
  paint(row: string[], spans: readonly { from: string; to: string }[], mark: string): string[] {
    for (const { from, to } of spans) {
      const first = Math.min(this.columns - 1, Math.floor(this.position(Date.parse(from))));
      row.fill(mark, first, Math.max(first + 1, Math.ceil(this.position(Date.parse(to)))));
    }
    return row;
  }

  /** Round local times, with the date at midnight. */
  labels(): string {
    const least = COLUMNS_PER_TICK * this.columnMs;
    const tick = TICKS.find((length) => length >= least) ?? Math.ceil(least / DAY) * DAY;
    const date = new Date(this.from);
    date.setHours(0, 0, 0, 0);
    let text = '';
    for (; this.position(date.getTime()) < this.columns; date.setMinutes(date.getMinutes() + tick / MINUTE)) {
      const column = Math.floor(this.position(date.getTime()));
      const isMidnight = date.getHours() + date.getMinutes() === 0;
      const time = isMidnight ? date.toDateString().slice(4, 10).replace(' 0', ' ') : hourOf(date);
      if (column >= text.length && column + time.length < this.columns) text = `${text.padEnd(column)}│${time}`;
    }
    return text || `│${hourOf(new Date(this.from))}`;
  }

  private position(time: number): number {
    return (time - this.from) / this.columnMs;
  }
}
