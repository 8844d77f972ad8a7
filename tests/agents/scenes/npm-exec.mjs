// An `npm exec` wrapper and its server both outlive a killed session, as a dev server and as an MCP server.
import { Claude, claudeMcpArgs, gradeNow, idleMcpServer, person, quote, scene, write } from '../rig/index.mjs';

// Like many real servers, it does not end when its input closes.
const [node, server] = idleMcpServer;
const lingering = `setInterval(() => {}, 1e6); import(${JSON.stringify(server)})`;
write('home/project/package.json', {});
write('home/project/node_modules/.bin/serve', `#!/bin/sh\nexec mark "$1" ${node} -e ${quote(lingering)}\n`, 0o755);
const npmExec = (name) => ['npm', 'exec', '--offline', '--no-update-notifier', '--', 'serve', name];

await scene(async () => {
  const args = claudeMcpArgs('mcp-wrapper', npmExec('mcp-server'));
  const killed = await Claude.startedBy(person, 'killed', { args });
  await killed.expect('mcp-wrapper', { orphaned: false });
  await killed.expect('mcp-server', { orphaned: false });
  const { call_id } = await killed.job('dev-wrapper', { command: npmExec('dev-server').join(' ') });
  await killed.expect('dev-server', { orphaned: false, call_id });

  await gradeNow('before the kill');
  await killed.exit('SIGKILL');
});
