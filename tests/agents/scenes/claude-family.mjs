// A family of real Claude Code sessions: every way to leave a process, subagents, nesting, an exit and a crash.
import { Claude, claudeMcpArgs, person, scene, withoutMarks } from '../rig/index.mjs';

await scene(async () => {
  await person.job('bystander');
  const lead = await Claude.startedBy(person, 'lead');
  await lead.job('orphan', { how: 'nohup' });
  await lead.job('daemonized', { how: 'setsid' });
  await lead.job('task');
  // With no marks and no ancestors, only the tool call can tell.
  await lead.job('scrubbed', {
    how: 'nohup',
    wrap: withoutMarks,
    expect: { level: 'deep' },
  });

  const scout = await lead.subagent('scout');
  await scout.job('scout-orphan', { how: 'nohup' });
  await scout.finish();

  const detached = await Claude.startedBy(lead, 'detached', { how: 'nohup' });
  await detached.job('detached-orphan', { how: 'nohup' });
  const grandchild = await Claude.startedBy(detached, 'grandchild', {
    how: 'foreground',
    args: claudeMcpArgs('grandchild-mcp'),
  });
  await grandchild.expect('grandchild-mcp', { orphaned: false });
  await grandchild.job('grandchild-task');
  const watcher = await grandchild.subagent('watcher');
  await watcher.job('watcher-wait', { how: 'foreground' });

  const finished = await Claude.startedBy(lead, 'finished', { how: 'foreground' });
  await finished.job('finished-orphan', { how: 'nohup' });
  const survivor = await Claude.startedBy(finished, 'survivor', { how: 'setsid' });
  await survivor.job('survivor-wait', { how: 'foreground' });
  await finished.exit();
  await lead.unblocked();

  const crashed = await Claude.startedBy(lead, 'crashed', { how: 'nohup' });
  await crashed.job('crashed-wait', { how: 'foreground' });
  await lead.job('lead-wait', { how: 'foreground' });
  await crashed.exit('SIGKILL');
});
