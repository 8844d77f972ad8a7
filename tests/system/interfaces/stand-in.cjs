// Stands in for a Claude Code session: it registers as one, runs a command as its child, and prints both pids.
//
//   node stand-in.cjs ID TITLE [COMMAND [ARG ...]]
const { spawn } = require('node:child_process');
const { mkdirSync, writeFileSync } = require('node:fs');

const [sessionId, name, command, ...args] = process.argv.slice(2);
const folder = `${process.env.HOME}/.claude/sessions`;
mkdirSync(folder, { recursive: true });
writeFileSync(`${folder}/${process.pid}.json`, JSON.stringify({ sessionId, name, startedAt: Date.now() }));

const child = command && spawn(command, args, { stdio: 'inherit' });
console.error(JSON.stringify({ host: process.pid, child: child?.pid }));
if (child) child.on('exit', () => process.exit());
else setInterval(() => {}, 1e6);
