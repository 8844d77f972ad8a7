// `--fork-session` copies a conversation, tool calls and all, under a new id. The copied calls are not the fork's.
import { Claude, person, scene, UNKNOWABLE, withoutMarks } from '../rig/index.mjs';

await scene(async () => {
  const original = await Claude.startedBy(person, 'original');
  await original.job('original-orphan', { how: 'nohup' });
  // Nothing names the ended original, and the one running session that holds this call only copied it.
  await original.job('scrubbed', { how: 'nohup', wrap: withoutMarks, expect: { also_ok: UNKNOWABLE, level: 'deep' } });
  await original.exit();

  const forker = await Claude.startedBy(person, 'forker');
  const fork = await Claude.startedBy(forker, 'fork', { args: `--resume ${original.id} --fork-session` });
  fork.row.continues = original.address;
  await fork.job('fork-task');
  await fork.job('fork-orphan', { how: 'nohup' });
});
