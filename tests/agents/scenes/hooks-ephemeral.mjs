// With `--ephemeral` Codex writes nothing down: only its hooks show its id and its subagents.
import assert from 'node:assert/strict';
import {
  Claude,
  Codex,
  checkNow,
  gradeNow,
  installHooks,
  person,
  scene,
  until,
  whostartedJson,
} from '../rig/index.mjs';

await scene(async () => {
  await installHooks();
  const outer = await Claude.startedBy(person, 'outer');
  const root = await Codex.startedBy(outer, 'root-thread', { ephemeral: true });
  await gradeNow('while no command of it runs');

  const worker = await root.subagent('worker');
  const sibling = await root.subagent('sibling');
  const leaf = await worker.subagent('leaf');
  for (const { row } of [worker, sibling, leaf]) row.parent_source = 'hook';
  await leaf.job('leaf-orphan', { how: 'setsid' });
  sibling.endTurn();
  await until(
    'the sibling to be idle',
    async () => (await whostartedJson('session', sibling.id)).session.state === 'idle',
  );
  await gradeNow('with its subagents');

  await root.exit('SIGKILL');
  for (const thread of [worker, sibling, leaf]) thread.row.running = false;
  await checkNow('the chain above a subagent that has ended', async () => {
    const { chain } = await whostartedJson('session', leaf.id);
    assert.deepEqual(
      chain.map(({ address }) => address),
      [worker.address, root.address, outer.address],
    );
  });
});
