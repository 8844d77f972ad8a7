// Each agent runs a command that asks about itself and leaves an orphan, which is asked about once the agent is gone.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { mockModel } from './mock.mjs';
import { setups } from './setups.mjs';

assert(process.env.PRIVATE_PROCESS_TABLE, 'run this through tests/other-agents/check');

const cli = join(import.meta.dirname, '../../dist/cli.cjs');
const PROBE = `
  setsid -f sh -c 'echo $$ > orphan; exec sleep 600' </dev/null >/dev/null 2>&1
  node '${cli}' $$ --json > live
  node '${cli}' tree --json > tree`;

async function check(harness, { command: [program, ...args], env, files }) {
  const home = mkdtempSync(join(tmpdir(), harness));
  const read = (name) => JSON.parse(readFileSync(join(home, name), 'utf8'));
  for (const [name, value] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), JSON.stringify(value));
  }
  writeFileSync(join(home, 'probe.sh'), PROBE);
  const options = { cwd: home, env: { ...process.env, ...env, HOME: home, PWD: home }, timeout: 120_000 };
  await once(spawn(program, args, { ...options, stdio: 'ignore' }), 'exit');

  const [live] = read('live').answers;
  const [orphan] = JSON.parse(execFileSync('node', [cli, read('orphan'), '--json'], options)).answers;
  process.kill(read('orphan'));
  assert.deepEqual([live.chain.map((one) => one.harness), live.orphaned], [[harness], false]);
  assert.deepEqual(
    read('tree').sessions.map(({ address }) => address),
    [live.started_by],
  );
  assert.deepEqual([orphan.chain[0]?.harness, orphan.chain[0]?.id], [harness, live.chain[0].id]);
  console.log(`right  ${live.started_by}`);
}

for (const [harness, setup] of Object.entries(setups(await mockModel('sh probe.sh')))) {
  await check(harness, setup).catch((error) => {
    console.log(`WRONG  ${harness}: ${error.message}`);
    process.exitCode = 1;
  });
}
