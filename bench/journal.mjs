// `tree --at` and `record` on a journal of 1 GB, against the same on a small one.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { peakMemory, timeCommands, WHOSTARTED } from './timing.mjs';

const FIXTURE = new URL('../fixtures/journal/sessions-tree.jsonl', import.meta.url);
const STEP_MS = 60_000;

/** One line in so many is a tree. */
const JOURNALS = { 'all trees': 1, 'a tree in 100 lines': 100, 'all heartbeats': Infinity };

const whostarted = (home, args) => `env WHOSTARTED_HOME=${home} ${WHOSTARTED} ${args}`;
const record = (home) => whostarted(home, 'record --heartbeat 1ms');

/** Repeats this machine's own lines with only their times changed. Returns a moment a third of the way in. */
function fillJournal(home, bytes, treeEvery) {
  const path = `${home}/sessions-tree.jsonl`;
  const entriesOf = (file) => fs.readFileSync(file, 'utf8').split('\n', 2).map(JSON.parse);
  for (let count = 0; count < 2; count++) execFileSync('sh', ['-c', record(home)]);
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

console.log('| Journal | Command | 20 kB, ms | 1 GB, ms | Ratio | Peak MB |\n| --- | --- | --: | --: | --: | --: |');
for (const [journal, treeEvery] of Object.entries(JOURNALS)) {
  const folder = fs.mkdtempSync(`${tmpdir()}/journal-`);
  const [small, large] = [20e3, 2 ** 30].map((bytes) => {
    const home = `${folder}/${bytes}`;
    return { 'tree --at': whostarted(home, `tree --at ${fillJournal(home, bytes, treeEvery)}`), record: record(home) };
  });
  for (const command of Object.keys(small)) {
    const [baseline, ms] = timeCommands([small[command], large[command]], 21);
    const figures = [
      baseline.toFixed(1),
      ms.toFixed(1),
      (ms / baseline).toFixed(2),
      peakMemory(large[command]).toFixed(0),
    ];
    console.log(`| ${journal} | \`${command}\` | ${figures.join(' | ')} |`);
  }
  fs.rmSync(folder, { recursive: true });
}
