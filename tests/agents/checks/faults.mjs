// A case is `{name, faults}`. It is right with no faults, unanswered when the product says less than the truth,
// and wrong when it says something false.
import { readFileSync } from 'node:fs';

export const truth = JSON.parse(readFileSync(process.env.TRUTH, 'utf8'));

export const unanswered = (text) => [{ grade: 'unanswered', text }];
export const wrong = (text) => [{ grade: 'WRONG', text }];

// An address as the scene's name for it.
export const show = (value) => truth.sessions.find(({ address }) => address === value)?.name ?? value;
