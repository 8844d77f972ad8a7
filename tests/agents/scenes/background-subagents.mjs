// Claude subagents that run at once share one process and one environment: only their tool calls tell them apart.
import { Claude, ended, forget, person, scene, written } from '../rig/index.mjs';

const background = { background: true };

await scene(async () => {
  const lead = await Claude.startedBy(person, 'lead');
  const middle = await lead.subagent('middle', background);
  const deep = await middle.subagent('deep', background);
  const stopped = await lead.subagent('stopped', background);
  for (const session of [lead, middle, deep, stopped]) await session.job(`${session.name}-orphan`, { how: 'nohup' });
  await middle.job('middle-task');
  await deep.job('deep-wait', { how: 'foreground' });

  // Its meta never gains `finished`, and Claude Code ends even what it left with nohup.
  await lead.tool('TaskStop', { task_id: stopped.id.split('/')[1] });
  await ended('stopped-orphan');
  stopped.processes.forEach(forget);
  await written('"interruptedBySystem":true');
  stopped.row.running = false;

  const crashed = await Claude.startedBy(person, 'crashed');
  const lost = await crashed.subagent('lost', background);
  await lost.job('lost-orphan', { how: 'nohup' });
  await crashed.exit('SIGKILL');
  lost.row.running = false;
});
