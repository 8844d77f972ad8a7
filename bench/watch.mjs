// The CPU that `tree --watch` takes among 1,000 processes, in tmux, from its start on.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from './timing.mjs';
import { buildWorld } from './world.mjs';

if (!process.env.PRIVATE_PROCESS_TABLE) throw new Error('Run this through scripts/isolated.');

const TICKS_A_SECOND = Number(execFileSync('getconf', ['CLK_TCK']));
const seconds = Number(process.argv[2] ?? 60);
const tmux = (...args) => execFileSync('tmux', ['-S', `${process.env.TMPDIR}/tmux`, ...args], { encoding: 'utf8' });

function cpuSeconds(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

buildWorld({ processes: 1000, sessions: 20 });
for (const options of [['--watch'], ['--watch', '--all']]) {
  const window = ['new-session', '-d', '-x120', '-y50', '-P', '-F#{pane_pid} #{session_id}'];
  const [pid, session] = tmux(...window, process.execPath, CLI, 'tree', ...options).split(/\s/);
  const looks = new Set();
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await sleep(250)) {
    const [time] = /^\d\d:\d\d:\d\d(?= {2}20 sessions)/m.exec(tmux('capture-pane', '-p', '-t', session)) ?? [];
    if (time) looks.add(time);
  }
  const [share, every] = [(100 * cpuSeconds(pid)) / seconds, seconds / looks.size].map((one) => one.toFixed(1));
  console.log(`tree ${options.join(' ')}: ${share}% of one core, a look every ${every} s`);
  tmux('send-keys', '-t', session, 'q');
}
