import { marksIn } from '../../src/env/marks.ts';
import { allowListed, type Environment, readable } from '../../src/env/variables.ts';

const FIRST_ENTRY = /^[^ =]+=/;
const BEFORE_ENTRY = / (?=[^ =]+=)/;
const PROSE = /^[^/ ]* /;

/**
 * Parses an environment as `ps` prints it: joined by spaces, with no quoting. `A="x B=1"` looks like two variables,
 * so one that shows signs of that is hidden. So is an empty one, which is how `ps` shows what it may not read.
 */
export function parseEnvironment(text: string): Environment {
  if (!text) return { state: 'hidden' };
  if (!FIRST_ENTRY.test(text)) return { state: 'wiped' };
  const entries = text.split(BEFORE_ENTRY);
  const environment = readable(entries.join('\0'));
  const { variables = {} } = environment;
  const lastWins = allowListed(entries.toReversed().join('\0'));
  const isAmbiguous =
    Object.keys(variables).some((name) => variables[name] !== lastWins[name]) ||
    marksIn(variables).some(({ value }) => PROSE.test(value));
  return isAmbiguous ? { state: 'hidden' } : environment;
}
