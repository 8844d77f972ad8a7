// npm run bench [-- PART...]   Parts: sizes, extremes, journal, watch. Each world gets a PID namespace of its own.
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, release } from 'node:os';
import { fileURLToPath } from 'node:url';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const isolated = (script, ...args) =>
  execFileSync(path('../scripts/isolated'), [process.execPath, path(script), ...args], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });

const old = { oldSessions: 10_000 };
const SIZES = {
  '50 / 5': { processes: 50, sessions: 5 },
  '50 / 5 + old': { processes: 50, sessions: 5, ...old },
  '500 / 5': { processes: 500, sessions: 5 },
  '5,000 / 5': { processes: 5000, sessions: 5 },
  '5,000 / 5 + old': { processes: 5000, sessions: 5, ...old },
  '5,000 / 200': { processes: 5000, sessions: 200 },
  '5,000 / 200 + old': { processes: 5000, sessions: 200, ...old },
};
const EXTREMES = {
  '200 MB transcript + old': { processes: 500, sessions: 5, transcriptCalls: 80_000, ...old },
  '1,000 launches': { processes: 500, sessions: 5, launches: 1000 },
  '10,000 launches': { processes: 500, sessions: 5, launches: 10_000 },
  '100,000 launches': { processes: 500, sessions: 5, launches: 100_000 },
  '2,500 orphans in 5,000': { processes: 5000, sessions: 5, orphans: 2500 },
  '1,500 threaded in 5,000': { processes: 5000, sessions: 5, threaded: 1500 },
};

/** One Markdown table for each kind of measurement, with a column for each world. */
function compare(worlds) {
  const columns = Object.values(worlds).map((world) => JSON.parse(isolated('measure.mjs', JSON.stringify(world))));
  const line = (cells) => console.log(`| ${cells.join(' | ')} |`);
  for (const [title, rows] of Object.entries(columns[0])) {
    line([title, ...Object.keys(worlds)]);
    line(['---', ...columns.map(() => '--:')]);
    for (const row of Object.keys(rows)) line([row, ...columns.map((column) => column[title][row])]);
    console.log();
  }
}

const PARTS = {
  sizes: () => compare(SIZES),
  extremes: () => compare(EXTREMES),
  journal: () => console.log(isolated('journal.mjs')),
  watch: () => console.log(isolated('watch.mjs')),
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!asked.every((part) => part in PARTS)) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
console.log(`Node ${process.version}, Linux ${release()}, ${availableParallelism()} cores of ${cpus()[0].model}\n`);
for (const part of asked) PARTS[part]();
