// The agents' executables where they hold no session, and a Codex that is killed and leaves its lock file.
import { Claude, Codex, person, scene } from '../rig/index.mjs';

await scene(async () => {
  const keptOpen = (line) => `sleep 9999 | ${line}`;
  await person.job('mcp-serve', { command: 'claude mcp serve', wrap: keptOpen });
  await person.job('app-server', { command: 'codex app-server', wrap: keptOpen });
  const lead = await Claude.startedBy(person, 'lead');
  await lead.job('served', { command: 'claude mcp serve', wrap: keptOpen });

  const killed = await Codex.startedBy(lead, 'killed', { how: 'nohup' });
  await killed.job('survivor', { how: 'setsid' });
  await killed.exit('SIGKILL');
});
