// `/bg` moves a conversation to a new id in a worker of the daemon. Its earlier jobs keep the old id.
import { Claude, person, scene } from '../rig/index.mjs';

async function moveToBackground(starter, name) {
  const before = await Claude.inTerminal(starter, `${name}-before`);
  // The new session takes this task over: it has no host above it, yet it is not abandoned.
  await before.job(`${name}-earlier-task`, { expect: { orphaned: undefined, apart: true } });
  await before.job(`${name}-earlier-orphan`, { how: 'nohup' });
  await before.rest();

  const after = new Claude(`${name}-after`);
  await before.terminal.enter(`/bg ${after.plan.prompt}`);
  await after.arrive({ parent: starter.address, continues: before.address, level: 'deep' });
  await before.gone();
  await after.job(`${name}-later-task`);
  await after.job(`${name}-later-orphan`, { how: 'nohup' });
}

await scene(async () => {
  await moveToBackground(person, 'own');
  await moveToBackground(await Claude.startedBy(person, 'outer'), 'nested');
});
