// A resume is not a start: the session that resumes another is not its parent.
import { Claude, claudeMcpArgs, person, scene, write } from '../rig/index.mjs';

// `--continue` takes the latest session of its folder.
write('home/project/other/README', '');
const inOtherFolder = (line) => `cd other && ${line}`;

await scene(async () => {
  const latest = await Claude.startedBy(person, 'latest', { wrap: inOtherFolder });
  await latest.exit();

  const starter = await Claude.startedBy(person, 'starter');
  const first = await Claude.startedBy(starter, 'first');
  await first.job('earlier-orphan', { how: 'nohup' });
  await first.exit();

  const resumer = await Claude.startedBy(person, 'resumer');
  const again = (await Claude.startedBy(resumer, 'again', { args: `--resume ${first.id}` })).resumes(first);
  await again.job('later-task');
  await again.job('later-orphan', { how: 'nohup' });

  // After `--continue`, an MCP server is given an id that no session has.
  const args = `--continue ${claudeMcpArgs('mcp-server')}`;
  const continued = (await Claude.startedBy(resumer, 'continued', { args, wrap: inOtherFolder })).resumes(latest);
  await continued.expect('mcp-server', { orphaned: false });
  await continued.job('continued-task');
});
