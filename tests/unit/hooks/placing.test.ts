// Where a subagent goes when its rollout, or some of its hooks, are missing. The numbers are those of docs/hooks.md.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Replay, ROOT, spawnHead } from './replay.ts';

let codex: Replay;
beforeEach(() => {
  codex = new Replay();
  vi.setSystemTime(1000);
});
afterEach(() => vi.useRealTimers());

test('18: with no rollout, the one parent with a pending spawn is inferred, and labelled so', async () => {
  await codex.inferred(ROOT, 'a');
  const { session } = await codex.session('a');
  expect(session).toMatchObject({ parent: 'codex:root', parent_source: 'hook', depth: 1, call_id: 'call-a' });
});

test.each([[[]], [[ROOT, 'p']]])('19: with spawns pending under %j, it is held unplaced', async (callers) => {
  for (const caller of callers) await codex.spawn(caller, 'call', `/root/by-${caller}`);
  await codex.start('a');
  const { session } = await codex.session('a');
  expect(session).toMatchObject({ kind: 'subagent', parent: null, parent_verdict: 'unknown', depth: null });
});

test('20: a later hook that can read the rollout places it, with its first time and type', async () => {
  await codex.start('a', { agent_type: 'explorer' });
  vi.setSystemTime(2000);
  codex.writeHead(spawnHead('a', ROOT, 1));
  await codex.command('a');
  expect(codex.subagent('a')).toMatchObject({ parent: ROOT, isExact: true, startedAt: 1000, type: 'explorer' });
});

test('21: if its stop came first, it is placed as stopped', async () => {
  await codex.start('a');
  await codex.stop('a', null);
  codex.writeHead(spawnHead('a', ROOT, 1));
  await codex.command('a', 'PostToolUse');
  expect(codex.subagent('a')).toMatchObject({ parent: ROOT, isExact: true, stoppedAt: 1000 });
});

test('22: first seen mid-flight with a rollout, it is placed, and its unseen parent only named', async () => {
  codex.writeHead(spawnHead('a', 'p', 2));
  await codex.command('a');
  expect([codex.subagent('a'), codex.subagent('p')]).toMatchObject([{ parent: 'p', depth: 2 }, undefined]);
  expect((await codex.session('a')).chain).toMatchObject([{ id: 'p', kind: 'subagent', parent_verdict: 'unknown' }]);
});

test('23: first seen mid-flight with no rollout, nothing is written', async () => {
  await codex.command('a');
  expect(codex.stored()).toEqual({});
});

test("24: a stop alone places it from its own rollout, stopped, and takes no sibling's call", async () => {
  await codex.ask(ROOT, 'for-a-sibling');
  codex.writeHead(spawnHead('a', ROOT, 1));
  await codex.stop('a', ROOT);
  expect(codex.subagent('a')).toMatchObject({ parent: ROOT, depth: 1, isExact: true, stoppedAt: 1000, callId: null });
});

/** `a` is taken for the root's child, on a call that was not its own, and `b` is the child of `a`. */
async function misplace(): Promise<void> {
  await codex.ask(ROOT, 'not-its-own');
  await codex.start('a');
  await codex.inferred('a', 'b');
  expect([codex.subagent('a'), codex.subagent('b')]).toMatchObject([{ parent: ROOT, depth: 1 }, { depth: 2 }]);
}

test('25: a rollout that is readable at the stop corrects the parent and depth, and descendants shift', async () => {
  await misplace();
  codex.writeHead(spawnHead('a', 'unseen', 2));
  await codex.stop('a', 'unseen');
  expect(codex.subagent('a')).toMatchObject({ parent: 'unseen', depth: 2, isExact: true, callId: null });
  expect(codex.subagent('b')).toMatchObject({ parent: 'a', depth: 3 });
});

test("26: else the stop's transcript names the parent, depths follow, and it is still inferred", async () => {
  await codex.inferred(ROOT, 'p');
  await misplace();
  await codex.stop('a', 'p');
  expect(codex.subagent('a')).toMatchObject({ parent: 'p', depth: 2, isExact: false, callId: null });
  expect(codex.subagent('b')).toMatchObject({ parent: 'a', depth: 3 });
});

test('27: if that parent was never seen, the parent is corrected and the depth stays', async () => {
  await misplace();
  await codex.stop('a', 'unseen');
  expect([codex.subagent('a'), codex.subagent('b')]).toMatchObject([{ parent: 'unseen', depth: 1 }, { depth: 2 }]);
});

test('28: a stop moves neither a thread that is placed exactly, nor one that it names as its own parent', async () => {
  codex.writeHead(spawnHead('exact', ROOT, 1));
  await codex.start('exact');
  await codex.inferred(ROOT, 'a');
  codex.writeText('exact', '');
  await codex.stop('exact', 'a');
  await codex.stop('a', 'a');
  for (const id of ['exact', 'a']) expect(codex.subagent(id)).toMatchObject({ parent: ROOT, depth: 1 });
});

test('29: a start that is delivered again after the stop is ignored', async () => {
  await codex.inferred(ROOT, 'a');
  await codex.stop('a', null);
  const before = codex.subagent('a');
  vi.setSystemTime(2000);
  await codex.spawn(ROOT, 'for-b', '/root/b');
  await codex.start('a');
  await codex.start('b');
  expect(codex.subagent('a')).toEqual(before);
  expect(codex.subagent('b')?.callId).toBe('for-b');
});

test("30: the thread id of a grandchild's MCP call resolves as the hooks placed it", async () => {
  await codex.inferred(ROOT, 'a');
  await codex.inferred('a', 'b');
  await codex.send('PreToolUse', 'b', { tool_name: 'mcp__whostarted__spawn_agent', tool_use_id: 'mcp' });
  const { session, chain } = await codex.session('codex:b');
  expect(session).toMatchObject({ parent: 'codex:a', depth: 2, call_id: 'call-b' });
  expect(chain.map(({ id }) => id)).toEqual(['a', ROOT]);
  expect(codex.stored()['hooks/root.jsonl']).not.toContain('mcp');
});

test('31: with no earlier state, a subagent comes from its rollout, a root from the payload, or nothing', async () => {
  await codex.command('a');
  await expect(codex.session('a')).rejects.toMatchObject({ code: 'not_found' });
  codex.writeHead(spawnHead('a', ROOT, 1));
  await codex.command('a');
  expect((await codex.session('a')).session).toMatchObject({ parent: 'codex:root', depth: 1, call_id: null });

  const fresh = new Replay();
  await fresh.send('SessionStart', ROOT, { source: 'startup', cwd: '/shop' });
  expect((await fresh.session(ROOT)).session).toMatchObject({ kind: 'session', depth: 0, parent: null, cwd: '/shop' });
});

test('a stop is not final', async () => {
  await codex.inferred(ROOT, 'a');
  await codex.stop('a', ROOT);
  await codex.command('a');
  expect(codex.subagent('a')?.stoppedAt).toBeNull();
  vi.setSystemTime(2000);
  await codex.stop('a', ROOT);
  expect(codex.subagent('a')?.stoppedAt).toBe(2000);
});

test('stops that name each other hide no thread', async () => {
  await codex.stop('a', 'b');
  await codex.stop('b', 'a');
  expect((await codex.session('b')).chain).toMatchObject([{ id: 'a', parent_verdict: 'unknown', depth: null }]);
});
