// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const isStale = (output, inputs) => inputs.some((input) => changedAt(input) > changedAt(output));
// Standard output belongs to the command that follows.
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

if (isStale('node_modules/.package-lock.json', ['package-lock.json'])) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}
if (
  isStale('dist/cli.cjs', [
    'package-lock.json',
    'tsdown.config.ts',
    'docs/commands.md',
    ...['src', 'platform', 'scripts/reference'].flatMap(filesIn),
  ])
) {
  run('npm run --silent build');
}
