// As with tmux: a screen server that a session starts explains its first job, and no later window.
import { mkdirSync } from 'node:fs';
import { at, Claude, Codex, person, scene } from '../rig/index.mjs';

mkdirSync(at('screens'), { mode: 0o700 });
const screen = (args) => (line) => `SCREENDIR=${at('screens')} screen ${args} ${line}`;

await scene(async () => {
  const owner = await Claude.startedBy(person, 'owner');
  await owner.job('named-job', { how: 'quick', wrap: screen('-dmS dev'), expect: { orphaned: true } });
  const inNewWindow = screen('-S dev -X screen');
  await person.job('person-window', { how: 'quick', wrap: inNewWindow, expect: { also_ok: ['unknown'] } });
  const guest = await Codex.startedBy(person, 'guest', { direct: true });
  await guest.job('guest-window', { how: 'quick', wrap: inNewWindow, expect: { orphaned: true, level: 'deep' } });
});
