// Codex below Claude Code. Every job carries both agents' marks, and belongs to the inner session.
import { Claude, Codex, person, scene } from '../rig/index.mjs';

await scene(async () => {
  const outer = await Claude.startedBy(person, 'outer');
  for (const how of ['attached', 'nohup']) {
    const alive = await Codex.startedBy(outer, `alive-${how}`, { how });
    await alive.job(`alive-${how}-task`);
    await alive.job(`alive-${how}-orphan`, { how: 'setsid' });

    const exited = await Codex.startedBy(outer, `exited-${how}`, { how });
    await exited.job(`exited-${how}-orphan`, { how: 'setsid' });
    await exited.exit();
  }

  // With neither host left, only the tool calls can order the two marks.
  const goneOuter = await Claude.startedBy(person, 'gone-outer');
  const goneInner = await Codex.startedBy(goneOuter, 'gone-inner', { how: 'foreground' });
  await goneInner.job('gone-orphan', { how: 'setsid', expect: { level: 'deep' } });
  await goneInner.exit();
  await goneOuter.unblocked();
  const survivor = await Codex.startedBy(goneOuter, 'survivor', { how: 'setsid' });
  await survivor.job('survivor-orphan', { how: 'setsid' });
  await goneOuter.exit();
});
