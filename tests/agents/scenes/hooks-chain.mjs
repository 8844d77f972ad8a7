// With hooks, a session's first starter outlives the session, a resume, a `/clear` and a fork.
import assert from 'node:assert/strict';
import { Claude, Codex, checkNow, installHooks, person, read, scene, until, whostartedJson } from '../rig/index.mjs';

const checkChain = (session, ...starters) =>
  checkNow(`the chain above ${session.name}`, async () => {
    const { session: row, chain } = await whostartedJson('session', session.address);
    const verdict = (chain.at(-1) ?? row).parent_verdict;
    assert.deepEqual(
      [...chain.map(({ address }) => address), verdict],
      [...starters.map((one) => one.address), 'none'],
    );
  });

await scene(async () => {
  await installHooks();
  const top = await Claude.startedBy(person, 'top');
  const codex = await Codex.startedBy(top, 'codex-middle');
  const claude = await Claude.startedBy(codex, 'claude-middle', { how: 'setsid' });
  await codex.exit();
  const bottom = await Codex.startedBy(claude, 'bottom', { how: 'setsid' });
  await bottom.job('server', { how: 'setsid' });
  await claude.exit();
  await bottom.exit();
  await checkChain(bottom, claude, codex, top);

  const other = await Claude.startedBy(person, 'other');
  const claudeAgain = await Claude.startedBy(other, 'claude-again', { args: `--resume ${claude.id}` });
  const codexAgain = await Codex.startedBy(other, 'codex-again', { args: `resume ${codex.id}` });
  await claudeAgain.resumes(claude).exit();
  await codexAgain.resumes(codex).exit();
  // Who resumed a session is known only while it runs.
  for (const { row } of [claude, codex]) row.resumed_by = undefined;
  await checkChain(claude, codex, top);

  const fork = await Claude.startedBy(other, 'fork', { args: `--resume ${claude.id} --fork-session` });
  await fork.exit();
  await checkChain(fork, other);

  const before = await Claude.inTerminal(other, 'before');
  await before.rest();
  const after = Object.assign(new Claude('after'), { own: before.own });
  await before.terminal.enter('/clear');
  await until('the id to change', () =>
    read(`home/.claude/sessions/${before.own[0].pid}.json`).includes('sessionSince'),
  );
  await before.terminal.enter(after.plan.prompt);
  await after.arrive({ parent: other.address });
  before.over();
  await after.exit('SIGKILL');
  await checkChain(before, other);
  await checkChain(after, other);

  // The daemon gives this thread's hook the marks of `top`, which did not start it.
  await Codex.inTerminal(top, 'first-client');
  await Codex.inTerminal(person, 'second-client');
});
