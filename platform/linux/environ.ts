import { type Environment, readable } from '../../src/env/variables.ts';

const ENTRY = /(?:^|\0)[^\0= ]+=/;
/** A title that spills into the environment may hold `=`, but is padded to the old length. */
const PADDING = /(?:\0\0| {16}\0?)$/;

/** Parses `/proc/PID/environ`. A process that takes a new title may have written over it. */
export function parseEnviron(block: string): Environment {
  if (block && (!ENTRY.test(block) || PADDING.test(block.slice(-17)))) return { state: 'wiped' };
  return readable(block);
}
