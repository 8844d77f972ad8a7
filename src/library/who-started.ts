import type { Answer, AnswersDocument } from '../contract/types.ts';
import type { PastOptions } from './past.ts';
import { openQuestion } from './question.ts';
import { findTarget, labelOf, parseTarget, type Target } from './targets.ts';

/** Who started each process that the targets match. A target with no match is in `not_found`, and a warning says why. */
export async function whoStarted(
  targets: Target | readonly Target[],
  options: PastOptions = {},
): Promise<AnswersDocument> {
  const parsed = ([targets].flat() as Target[]).map(parseTarget);
  if (options.at !== undefined) return (await import('./past.ts')).pastAnswers(parsed, options.at, options);
  const { table, resolver, warn, document } = await openQuestion(options);
  const answers: Answer[] = [];
  const not_found: string[] = [];
  for (const target of parsed) {
    const { processes, note } = findTarget(table, target);
    if (note) warn(note);
    if (processes.length === 0) not_found.push(labelOf(target));
    const label = 'pid' in target ? {} : { target: labelOf(target) };
    for (const process of processes) answers.push({ ...label, ...resolver.answer(process) });
  }
  const named = new Set(answers.flatMap(({ hosts, candidates }) => [...hosts, ...candidates]));
  return document({ answers, not_found, sessions: [...named].map(resolver.session) });
}
