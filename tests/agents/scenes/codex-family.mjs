// A family of real Codex sessions: subagents two deep, an idle one, nested and detached sessions, and an exit.
import { Codex, person, scene } from '../rig/index.mjs';

await scene(async () => {
  await person.job('bystander');
  const gone = await Codex.startedBy(person, 'gone');
  await gone.job('gone-job', { how: 'setsid' });
  await gone.exit();

  const root = await Codex.startedBy(person, 'root-thread');
  await root.job('root-job');

  const worker = await root.subagent('worker', { fork_turns: 'all' });
  await worker.job('worker-job');
  const leaf = await worker.subagent('leaf');
  await leaf.job('leaf-job');
  const orphan = await Codex.startedBy(worker, 'orphan', { how: 'setsid' });
  await orphan.job('orphan-job');

  // It stays loaded once its turn has ended: idle, not ended.
  const finished = await root.subagent('finished');
  await finished.job('finished-job', { how: 'setsid' });
  finished.endTurn();

  const nested = await Codex.startedBy(root, 'nested', { direct: true });
  await nested.job('nested-job');
});
