import type { HooksDocument } from '../../contract/types.ts';
import type { Line } from '../terminal/line.ts';

const TRUST = 'Codex skips hooks until you trust them: start codex, and it will ask (or see /hooks).';

// Nothing is cut, so that it can be copied.
export function hookLines({ command, agents, dry_run }: HooksDocument): Line[] {
  const [done, planned, same] = command
    ? ['installed in', 'would be installed in', 'already in']
    : ['removed from', 'would be removed from', 'not in'];
  const lines = agents.map(({ harness, file, changed }): Line => {
    return [`${harness}: hooks ${changed ? (dry_run ? planned : done) : same} ${file}`];
  });
  if (!command) return lines;
  return [...lines, [`They run: ${command}`], ...(agents.some(({ harness }) => harness === 'codex') ? [[TRUST]] : [])];
}
