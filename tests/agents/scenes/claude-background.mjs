// `claude --bg` from three callers. A Codex thread starts the daemon, so every worker carries that thread's marks.
import { Claude, Codex, gradeNow, person, scene } from '../rig/index.mjs';

await scene(async () => {
  const thread = await Codex.startedBy(person, 'thread');
  // The roster names only a launcher that is a Claude session.
  const fromCodex = await Claude.inBackground(thread, 'from-codex', { also_ok: ['unknown'] });

  const launcher = await Claude.startedBy(person, 'launcher');
  const fromClaude = await Claude.inBackground(launcher, 'from-claude', { parent_source: 'harness' });
  const fromPerson = await Claude.inBackground(person, 'from-person', { also_ok: ['unknown'] });

  for (const session of [fromCodex, fromClaude, fromPerson]) {
    await session.job(`${session.name}-task`);
    await session.job(`${session.name}-orphan`, { how: 'nohup' });
  }
  await gradeNow('while the launcher runs');
  await launcher.exit();
});
