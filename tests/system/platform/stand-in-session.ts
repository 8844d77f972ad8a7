import { isLinux } from './fixture-processes.ts';

/** On Linux a process has its main thread's name, which Node 24 changes. */
export const takeName = (name: string) => (isLinux ? `require('fs').writeFileSync('/proc/self/comm', '${name}');` : '');

/**
 * Code for a fixture process that acts as a Claude Code session: it registers itself, and starts one marked child and
 * one marked orphan. `startForm` is how it writes its start: in ticks as on Linux, or as `ps` does elsewhere.
 */
export const standInSession = (id: string, startForm: 'ticks' | 'ps', name = 'claude') => `
  ${takeName(name)}
  const fs = require('fs'), { execSync, spawn } = require('child_process');
  const procStart = '${startForm}' === 'ps'
    ? execSync('LC_ALL=C TZ=UTC ps -o lstart= -p ' + process.pid).toString().trim()
    : fs.readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ')[19];
  const sessions = process.env.HOME + '/.claude/sessions';
  fs.mkdirSync(sessions, { recursive: true, mode: 0o700 });
  fs.writeFileSync(sessions + '/' + process.pid + '.json',
    JSON.stringify({ pid: process.pid, sessionId: '${id}', procStart, name: 'fix checkout', startedAt: Date.now() }));

  const env = { ...process.env, CLAUDE_CODE_SESSION_ID: '${id}', CLAUDE_PID: process.pid };
  const idle = 'console.log(process.pid); setInterval(() => {}, 1e6)';
  const pidOf = (child) => new Promise((resolve) => child.stdout.once('data', (line) => resolve(Number(line))));
  const child = spawn('node', ['-e', idle], { env });
  const shell = spawn('sh', ['-c', 'node -e "$0" &', idle], { env });
  Promise.all([pidOf(child), pidOf(shell), require('events').once(shell, 'exit')])
    .then(([child, orphan]) => ready({ child, orphan }));`;
