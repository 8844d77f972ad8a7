// Codex strips every mark from an MCP server, and gives each thread a server of its own.
import { Claude, Codex, configureCodex, gradeNow, idleMcpServer, person, pidOf, scene, until } from '../rig/index.mjs';

const args = JSON.stringify(['server', ...idleMcpServer]);
configureCodex('home/.codex', { extra: `mcp_servers.idle = { command = "mark", args = ${args} }\n` });

await scene(async () => {
  const outer = await Claude.startedBy(person, 'outer');
  const root = await Codex.startedBy(outer, 'root-thread');
  const first = await root.expect('server', { orphaned: false });
  await gradeNow('with one thread');

  const worker = await root.subagent('worker');
  const pid = await until('a second server', async () => (await pidOf('server')) !== first.pid && pidOf('server'));
  // With two threads in the host, only exact start times hint at which a server is for.
  first.level = 'deep';
  await worker.expect('worker-server', { pid, orphaned: false, also_ok: [root.address, 'unknown'] });
});
