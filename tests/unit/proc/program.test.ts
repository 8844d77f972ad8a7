import fc from 'fast-check';
import { expect, it } from 'vitest';
import { programNames, shellScript, withoutInterpreter, wordsOf } from '../../../src/proc/program.ts';
import { anyText, forAll } from '../seeded.ts';

const namesOf = (args: string[]) => [...new Set(programNames(args))];

it.each([
  ['/usr/bin/sleep 5', 'sleep'],
  ['node /app/node_modules/.bin/vite --port 1', 'node vite'],
  ['node -r dotenv/config --env-file .env server.js', 'node server.js server'],
  ['node -e vite', 'node'],
  ['bun run dev.ts', 'bun dev.ts dev'],
  ['python3.12 -I -W ignore manage.py', 'python3.12 manage.py manage'],
  ['python3 -m http.server', 'python3 http.server'],
  ['python3 -uc vite', 'python3'],
  ['bash -e deploy.sh', 'bash deploy.sh deploy'],
  ['bash -euo pipefail -c vite', 'bash'],
  ['perl -ne vite', 'perl'],
  ['grep vite', 'grep'],
])('%s is called %s', (command, names) => expect(namesOf(command.split(' '))).toEqual(names.split(' ')));

it('a process that took a title is called by its first word', () =>
  expect(namesOf(['nginx: worker process'])).toContain('nginx'));

it.each([
  [['/bin/bash', '-lc', 'npm test'], 'npm test'],
  [['bash', '-c', '-l', 'npm test'], 'npm test'],
  [['bash', '-o', 'pipefail', '-ce', 'npm test'], 'npm test'],
  [['-zsh'], ''],
  [['sh', 'run.sh', '-c', 'x'], null],
  [['gcc', '-c', 'x.c'], null],
])('the script of %j is %j', (args, script) => expect(shellScript(args)).toBe(script));

it('a command has the same words typed as run', () =>
  expect(wordsOf(`nohup ./bin/serve "a b" 2>/tmp/log &`)).toEqual(['nohup', 'serve', 'a', 'b', '2', 'log']));

it('dropping an interpreter leaves an end of the arguments', () =>
  forAll(fc.tuple(fc.constantFrom('node', 'sh', 'python3', 'cat'), fc.array(anyText)), ([program, rest]) => {
    const args = [program, ...rest];
    const script = withoutInterpreter(args);
    expect(args.slice(-script.length)).toEqual(script);
  }));
