// Asks the product, which a scene puts on the PATH.
import { spawnSync } from 'node:child_process';
import { conforming } from '../../schema.mjs';

export function run(args, env) {
  const options = { encoding: 'utf8', env: { ...process.env, ...env }, timeout: 60_000, maxBuffer: 2 ** 28 };
  return spawnSync('whostarted', args.map(String), options);
}

// Returns the JSON document that holds `list`.
export function ask(list, args, env) {
  const { stdout, stderr, status, error } = run([...args, '--json'], env);
  const document = stdout?.startsWith('{') ? JSON.parse(stdout) : {};
  if (Array.isArray(document[list])) return conforming(document);
  throw new Error(`no "${list}" from whostarted ${args.join(' ')}: ${error ?? `status ${status}`}\n${stdout}${stderr}`);
}

export const starterOf = (answer) => (answer.verdict === 'session' ? answer.started_by : answer.verdict);
