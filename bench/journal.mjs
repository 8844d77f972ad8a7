// `tree --at` and `record` on a small journal and on 1 GB, and `record` against `ps` among 5,000 processes.
//
//   scripts/isolated node bench/journal.mjs
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli.cjs', import.meta.url));
const FIXTURE = new URL('../fixtures/journal/sessions-tree.jsonl', import.meta.url);
const STEP_MS = 60_000;
const RUNS = 21;

/** One line in so many is a tree. */
const JOURNALS = { 'all trees': 1, 'a tree in 100 lines': 100, 'all heartbeats': Infinity };

const whostarted = (home, ...args) => ({ argv: [process.execPath, CLI, ...args], env: { WHOSTARTED_HOME: home } });

function run({ argv: [program, ...args], env }) {
  const start = performance.now();
  const options = { env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8' };
  const { status, stderr } = spawnSync(program, args, options);
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  return { ms: performance.now() - start, stderr };
}

/** The commands take turns, so that a busy moment slows them alike. */
function medians(...commands) {
  const rounds = Array.from({ length: RUNS }, () => commands.map((command) => run(command).ms));
  return commands.map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a - b)[RUNS >> 1]);
}

function peakMegabytes({ argv: [node, ...args], env }) {
  const report = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  return Number(run({ argv: [node, '--import', report, ...args], env }).stderr) / 1024;
}

/** Repeats this machine's own lines with only their times changed. Returns a moment a third of the way in. */
function fillJournal(home, bytes, treeEvery) {
  const path = `${home}/sessions-tree.jsonl`;
  const entriesOf = (file) => fs.readFileSync(file, 'utf8').split('\n', 2).map(JSON.parse);
  for (let count = 0; count < 2; count++) run(whostarted(home, 'record', '--heartbeat', '1ms'));
  const [own, heartbeat] = entriesOf(path).map((entry) => ({ ...entry, at: '@', heartbeat_ms: STEP_MS }));
  // A tree with sessions in it. The all-heartbeats journal keeps the present shape, so `record` must find its tree.
  const tree = treeEvery === Infinity ? own : { ...own, tree: entriesOf(FIXTURE)[0].tree };
  const [treeLine, heartbeatLine] = [tree, heartbeat].map((entry) => `${JSON.stringify(entry)}\n`);
  const count = Math.ceil(bytes / (heartbeatLine.length + (treeLine.length - heartbeatLine.length) / treeEvery));
  const start = Date.now() - count * STEP_MS;
  const lineAt = (index) =>
    (index % treeEvery === 0 ? treeLine : heartbeatLine).replace('@', new Date(start + index * STEP_MS).toISOString());
  fs.writeFileSync(path, '');
  for (let done = 0; done < count; done += 1000) {
    const lines = Array.from({ length: Math.min(1000, count - done) }, (_, index) => lineAt(done + index));
    fs.appendFileSync(path, lines.join(''));
  }
  execFileSync('sync', [path]);
  return new Date(start + (count * STEP_MS) / 3).toISOString();
}

async function inFolder(use) {
  const folder = fs.mkdtempSync(`${tmpdir()}/journal-bench-`);
  try {
    return await use(folder);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

const sizeCase = (journal, treeEvery) => () =>
  inFolder((folder) => {
    const [small, large] = [20e3, 2 ** 30].map((bytes) => {
      const home = `${folder}/${bytes}`;
      const at = fillJournal(home, bytes, treeEvery);
      return {
        'tree --at': whostarted(home, 'tree', '--at', at),
        record: whostarted(home, 'record', '--heartbeat', '1ms'),
      };
    });
    return Object.keys(small).map((command) => {
      const [baselineMs, ms] = medians(small[command], large[command]);
      const name = `${command}, 1 GB against 20 kB, ${journal}`;
      return { name, ms, baselineMs, limit: 1.5, megabytes: peakMegabytes(large[command]) };
    });
  });

const crowdCase = (variables) => () =>
  inFolder(async (home) => {
    const script = 'for i in $(seq 5000); do sleep 3600 >/dev/null & done; echo ready; wait';
    const padding = Array.from({ length: variables }, (_, index) => [`VARIABLE_${index}`, 'x'.repeat(52)]);
    const env = { PATH: process.env.PATH, ...Object.fromEntries(padding) };
    const crowd = spawn('sh', ['-c', script], { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
    try {
      await once(crowd.stdout, 'data');
      const record = whostarted(home, 'record');
      const [baselineMs, ms] = medians({ argv: ['ps', 'axeww'] }, record);
      const name = `record against ps axeww, 5,000 processes with ${variables} further variables of 64 bytes`;
      return [{ name, ms, baselineMs, limit: 1 / 2.5, megabytes: peakMegabytes(record) }];
    } finally {
      process.kill(-crowd.pid);
      await once(crowd, 'exit');
    }
  });

/** Each gives rows of `{ name, ms, baselineMs, limit, megabytes }`, where `limit` bounds `ms / baselineMs`. */
export const cases = [...Object.entries(JOURNALS).map((entry) => sizeCase(...entry)), ...[0, 64].map(crowdCase)];

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const measure of cases) {
    for (const { name, ms, baselineMs, limit, megabytes } of await measure()) {
      const ratio = `${(ms / baselineMs).toFixed(2)} times (limit ${limit})`;
      console.log(
        `${name}\n  ${ms.toFixed(0)} ms against ${baselineMs.toFixed(0)} ms, ${ratio}, ${megabytes.toFixed(0)} MB`,
      );
    }
  }
}
