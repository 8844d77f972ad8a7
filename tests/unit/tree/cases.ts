import { expect, it } from 'vitest';
import { World } from './world.ts';

export const [A, B, X, Y] = ['claude-code:a', 'claude-code:b', 'codex:x', 'codex:y'];

/** Each case builds a world, and gives back a process or a session. Its answer or row must hold the expected fields. */
export const cases = (table: [string, (world: World) => object, object][]) =>
  it.each(table)('%s', (_, build, expected) => {
    const world = new World();
    const subject = build(world);
    expect('address' in subject ? world.row(subject) : world.answer(subject)).toMatchObject(expected);
  });

/** Gives back `subject`, once the hosts of the other sessions have exited. */
export function onceEnded(world: World, subject, ...ended) {
  for (const { host } of ended) world.exit(host);
  return subject;
}
