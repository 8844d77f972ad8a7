// A Codex thread that one session starts and another resumes. The resumer is not its parent.
import { Claude, Codex, person, scene } from '../rig/index.mjs';

await scene(async () => {
  const starter = await Codex.startedBy(person, 'starter');
  const first = await Codex.startedBy(starter, 'first');
  await first.job('earlier-orphan', { how: 'setsid' });
  await first.exit();

  const resumer = await Claude.startedBy(person, 'resumer');
  const again = (await Codex.startedBy(resumer, 'again', { args: `resume ${first.id}` })).resumes(first);
  await again.job('later-task');
  await again.job('later-orphan', { how: 'setsid' });
});
