// `/clear` gives one process a new session id. A task, an orphan and an MCP server from before it keep the old one.
import { Claude, claudeMcpArgs, person, read, scene, until } from '../rig/index.mjs';

await scene(async () => {
  const outer = await Claude.startedBy(person, 'outer');
  const before = await Claude.inTerminal(outer, 'before', { args: claudeMcpArgs('mcp-server') });
  await before.job('earlier-task');
  await before.job('earlier-orphan', { how: 'nohup' });
  await before.rest();

  const after = new Claude('after');
  await before.terminal.enter('/clear');
  const entry = `home/.claude/sessions/${before.own[0].pid}.json`;
  await until('the id to change', () => read(entry).includes('sessionSince'));
  await before.terminal.enter(after.plan.prompt);
  await after.arrive({ parent: outer.address, parent_source: 'ancestry', continues: before.address });
  before.over();

  // An MCP server serves whichever conversation its host has.
  await before.expect('mcp-server', { orphaned: false, also_ok: [after.address] });
  await after.job('later-task');
  await after.job('later-orphan', { how: 'nohup' });
});
