// A tmux server that one session starts and others then use. Every pane carries that first session's marks.
import { at, Claude, Codex, gradeNow, person, pidOf, quote, scene } from '../rig/index.mjs';

const inNewWindow = (line) => `tmux new-window -d ${quote(line)}`;
const typedIn = (window) => (line) => `tmux send-keys -t ${window} ${quote(line)} Enter`;

// Nothing records who asked the server for a pane, so the absence of a fitting call need not prove that nobody did.
const byPerson = { also_ok: ['unknown'] };
// The server is meant to be apart, but a session's job in one of its panes has no host above it.
const inPane = { orphaned: true };

async function openShell(name) {
  const wrap = (line) => `tmux new-window -d -n ${name} ${quote(line)}`;
  await person.job(name, { command: 'bash --norc', how: 'quick', wrap, expect: byPerson });
  await person.run(typedIn(name)(`mark ${name}.ready true`), 'quick');
  await pidOf(`${name}.ready`);
  return typedIn(name);
}

await scene(async () => {
  const owner = await Claude.startedBy(person, 'owner');
  await owner.job('named-job', { how: 'quick', wrap: (line) => `tmux new-session -d ${quote(line)}`, expect: inPane });
  await person.run(`tmux display -p '#{pid}' >${at('pids/server')}`, 'quick');
  await owner.expect('server', { orphaned: false, apart: true });

  const byCall = { how: 'quick', expect: { ...inPane, level: 'deep' } };
  const guest = await Claude.startedBy(person, 'guest');
  await guest.job('guest-window', { ...byCall, wrap: inNewWindow });
  await guest.job('guest-typed', { ...byCall, wrap: await openShell('lent-shell') });
  const codexGuest = await Codex.startedBy(person, 'codex-guest', { direct: true });
  await codexGuest.job('codex-window', { ...byCall, wrap: inNewWindow });
  await owner.job('owner-window', { ...byCall, wrap: inNewWindow });

  await person.job('person-window', { how: 'quick', wrap: inNewWindow, expect: byPerson });
  const typed = await openShell('person-shell');
  const nohup = (line) => `nohup ${line} >/dev/null 2>&1 &`;
  await person.job('person-nohup', { how: 'quick', wrap: (line) => typed(nohup(line)), expect: byPerson });
  await person.job('person-left', { how: 'quick', wrap: (line) => typed(`(${nohup(line)})`), expect: byPerson });

  const tenant = await Claude.startedBy(person, 'tenant', { how: 'quick', wrap: typed, expect: byPerson });
  await tenant.job('tenant-orphan', { how: 'nohup' });

  await gradeNow('while the first session runs');
  await owner.exit();
});
