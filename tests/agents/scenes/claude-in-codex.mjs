// Claude Code below Codex. Every job carries both agents' marks, and belongs to the inner session.
import { Claude, Codex, person, scene } from '../rig/index.mjs';

await scene(async () => {
  const outer = await Codex.startedBy(person, 'outer');
  for (const how of ['attached', 'setsid']) {
    const alive = await Claude.startedBy(outer, `alive-${how}`, { how });
    await alive.job(`alive-${how}-task`);
    await alive.job(`alive-${how}-orphan`, { how: 'nohup' });

    const exited = await Claude.startedBy(outer, `exited-${how}`, { how });
    await exited.job(`exited-${how}-orphan`, { how: 'setsid' });
    await exited.exit();
  }

  // With neither host left, only the tool calls can order the two marks.
  const goneOuter = await Codex.startedBy(person, 'gone-outer');
  const goneInner = await Claude.startedBy(goneOuter, 'gone-inner');
  await goneInner.job('gone-orphan', { how: 'setsid', expect: { level: 'deep' } });
  await goneInner.exit();
  const survivor = await Claude.startedBy(goneOuter, 'survivor', { how: 'setsid' });
  await survivor.job('survivor-orphan', { how: 'nohup' });
  await goneOuter.exit();
});
