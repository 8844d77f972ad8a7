// `codex exec --ephemeral` holds no lock and writes no rollout: only its commands' marks give its id.
import { Claude, Codex, person, scene } from '../rig/index.mjs';

await scene(async () => {
  const alone = await Codex.startedBy(person, 'alone', { ephemeral: true });
  await alone.job('alone-task');
  await alone.job('alone-orphan', { how: 'setsid' });

  const outer = await Claude.startedBy(person, 'outer');
  const nested = await Codex.startedBy(outer, 'nested', { ephemeral: true });
  await nested.job('nested-task');

  const exited = await Codex.startedBy(outer, 'exited', { ephemeral: true });
  await exited.job('exited-orphan', { how: 'setsid' });
  await exited.exit();
});
