import type { Recorded } from '../../contract/types.ts';
import { type Line, wrap } from '../terminal/line.ts';
import { clock } from './units.ts';

/** Above an answer from the journal: how far it can be trusted. */
export function recordedLines(askedAt: string, recorded: Recorded, width: number): Line[] {
  const { at, confirmed_until, next_change, gap } = recorded;
  const change = next_change ? `next change ${clock(next_change)}` : 'no change recorded since';
  const facts = `At ${clock(askedAt)}: recorded ${clock(at)}, confirmed until ${clock(confirmed_until)}, ${change}.`;
  const caution = 'That moment lies in a gap in the recording, so this may be stale.';
  return [
    ...wrap(facts, width).map((text): Line => [{ text, style: 'dim' }]),
    ...(gap ? wrap(caution, width) : []).map((text): Line => [{ text, style: 'yellow' }]),
    [],
  ];
}
