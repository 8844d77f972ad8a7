// Builds the world that its argument describes, and prints every measurement of it as JSON.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { liveTree, whoStarted } from '../dist/index.mjs';
import { HOME, write } from './homes.mjs';
import { CLI, isInstalled, peakMemory, timeCalls, timeCommands, WHOSTARTED } from './timing.mjs';
import { buildWorld } from './world.mjs';

const { claude, codex, endedClaude, endedCodex, killedCodex, bystander } = buildWorld(JSON.parse(process.argv[2]));
const PORT = 3000;
await once(createServer().listen(PORT).unref(), 'listening');
const peer = (name) => `node ${fileURLToPath(new URL(`peers/${name}.cjs`, import.meta.url))}`;

function hook(name, payload) {
  write(`${HOME}/${name}.json`, JSON.stringify(payload));
  return `${WHOSTARTED} hook <${HOME}/${name}.json`;
}
const spawnCall = { hook_event_name: 'PreToolUse', tool_name: 'spawn_agent', tool_use_id: 'call_2', turn_id: 'turn' };
const start = {
  hook_event_name: 'SessionStart',
  source: 'startup',
  transcript_path: `${HOME}/.claude/projects/-new/new.jsonl`,
};
const HOOKS = {
  '`node -e 0`': 'node -e 0',
  'A nested session starts': `CLAUDE_CODE_SESSION_ID=new CLAUDE_PID=$$ ${hook('start', { ...start, session_id: 'new' })}`,
  'A spawn': hook('spawn', { ...spawnCall, session_id: codex.id, transcript_path: codex.rollout }),
};
// The shell that runs the hooks stands in for a session that another has just started.
const entry = `~/.claude/sessions/$$.json`;
const IN_A_SESSION = {
  setup: `echo '{"sessionId":"new","procStart":"'$(cut -d' ' -f22 /proc/$$/stat)'"}' >${entry}; trap 'rm ${entry}' EXIT`,
  env: { CLAUDE_CODE_SESSION_ID: claude.id, CLAUDE_PID: `${claude.host}` },
};

const ONE_PID = {
  '`node -e 0`': 'node -e 0',
  'A Claude task': `${WHOSTARTED} ${claude.task}`,
  'A Claude orphan': `${WHOSTARTED} ${claude.orphan}`,
  'An orphan of an ended Claude': `${WHOSTARTED} ${endedClaude.orphan}`,
  'A Codex command': `${WHOSTARTED} ${codex.task}`,
  'A Codex orphan': `${WHOSTARTED} ${codex.orphan}`,
  'An orphan of an ended Codex': `${WHOSTARTED} ${endedCodex.orphan}`,
  'An orphan of a killed Codex': `${WHOSTARTED} ${killedCodex.orphan}`,
  "A person's job": `${WHOSTARTED} ${bystander}`,
  '`witr --pid`': `witr --pid ${claude.orphan}`,
};
const WHOLE_TABLE = {
  '`ps axeww`': 'ps axeww',
  '`tree`': `${WHOSTARTED} tree`,
  '`tree --all`': `${WHOSTARTED} tree --all`,
  '`orphans`': `${WHOSTARTED} orphans`,
  '`record`': `${WHOSTARTED} record`,
  '`session ID`': `${WHOSTARTED} session ${claude.id}`,
  'By name': `${WHOSTARTED} codex`,
  'By port': `${WHOSTARTED} :${PORT}`,
  'By file': `${WHOSTARTED} --file ${codex.rollout}`,
  '`history`': `${WHOSTARTED} history`,
  '`doctor`': `${WHOSTARTED} doctor`,
};
const PEERS = {
  '`ps axeww`': 'ps axeww',
  '`pstree -sp PID`': `pstree -sp ${claude.orphan}`,
  'ps-tree': peer('ps-tree'),
  systeminformation: peer('systeminformation'),
};

/** The first command is the baseline. Peers that are not installed are left out. */
function against(commands, rounds, ratio, options) {
  const rows = Object.entries(commands).filter(([, command]) =>
    isInstalled(command.replace(/^(\w+=\S+ )+/, '').split(' ')[0]),
  );
  const times = timeCommands(
    rows.map(([, command]) => command),
    rounds,
    options,
  );
  const cell = (ms, index) =>
    `${ms.toFixed(ms < 100 ? 1 : 0)}${index > 0 ? ` (${ratio(ms, times[0]).toFixed(2)})` : ''}`;
  return Object.fromEntries(rows.map(([name], index) => [name, cell(times[index], index)]));
}

async function warm() {
  const server = spawn(process.execPath, [CLI, 'serve'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: server.stdout });
  const request = (method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
    return once(replies, 'line');
  };
  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  });
  const calls = {
    '`whoStarted(pid)`': [() => whoStarted(claude.orphan), 300],
    '`liveTree()`': [liveTree, 9],
    'Server, `who_started`': [
      () => request('tools/call', { name: 'who_started', arguments: { target: `${claude.orphan}` } }),
      300,
    ],
    'Server, the tree': [() => request('harness.v1.sessions.tree'), 9],
  };
  const times = {};
  for (const [name, [call, rounds]] of Object.entries(calls)) times[name] = (await timeCalls(call, rounds)).toFixed(2);
  server.stdin.end();
  return times;
}

const ours = Object.entries({ 'One pid': ONE_PID['A Claude orphan'], ...WHOLE_TABLE }).filter(([, command]) =>
  command.startsWith(WHOSTARTED),
);
console.log(
  JSON.stringify({
    'One pid, ms (Node starts)': against(ONE_PID, 61, (ms, baseline) => ms / baseline),
    '`hook`, ms (Node starts)': against(HOOKS, 61, (ms, baseline) => ms / baseline, IN_A_SESSION),
    'Whole table, ms (times faster than `ps`)': against(WHOLE_TABLE, 21, (ms, baseline) => baseline / ms),
    'Peers, ms (times faster than `ps`)': against(PEERS, 3, (ms, baseline) => baseline / ms),
    'Warm, ms': await warm(),
    ...(isInstalled('/usr/bin/time') && {
      'Peak memory, MB': Object.fromEntries(ours.map(([name, command]) => [name, peakMemory(command).toFixed(0)])),
    }),
  }),
);
