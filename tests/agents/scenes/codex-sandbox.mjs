// Each sandboxed command has a process table of its own, whose pid 1 is called `codex` and hosts nothing.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { at, Codex, checkNow, person, read, scene, uniqueSleep, until } from '../rig/index.mjs';

// Inside, `mark` learns only the inner pid, so the outer one is looked up by the command's unique text.
async function sandboxedJob(session, name) {
  const command = uniqueSleep();
  await session.run(command, 'attached');
  const pid = await until(name, () => Number(spawnSync('pgrep', ['-xf', command]).stdout));
  await session.expect(name, { pid, orphaned: false });
}

async function askFromInside(session) {
  const file = `home/project/${session.name}.json`;
  await session.run(`whostarted $$ --json >${at(file)}; true`, 'quick');
  await checkNow(`${session.name}, asked from inside its sandbox`, () => {
    const [{ started_by, orphaned, chain }] = JSON.parse(read(file)).answers;
    assert.deepEqual(
      { started_by, orphaned, state: chain[0]?.state },
      { started_by: session.address, orphaned: null, state: 'unknown' },
    );
  });
}

await scene(async () => {
  const root = await Codex.startedBy(person, 'root-thread', { sandboxed: true });
  await sandboxedJob(root, 'root-task');
  await askFromInside(root);

  const worker = await root.subagent('worker');
  await sandboxedJob(worker, 'worker-task');
  await askFromInside(worker);
});
