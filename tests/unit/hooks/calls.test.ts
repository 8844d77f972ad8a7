// Which spawn call a subagent gets. The numbers are those of the rules in docs/hooks.md.
import { beforeEach, expect, test } from 'vitest';
import { Replay, ROOT, spawnHead } from './replay.ts';

let codex: Replay;
beforeEach(() => {
  codex = new Replay();
});

const callsOf = (...threads: string[]) => threads.map((thread) => codex.subagent(thread)?.callId);

function startExactly(...head: Parameters<typeof spawnHead>): Promise<void> {
  codex.writeHead(spawnHead(...head));
  return codex.start(head[0]);
}

test('11: a start with a readable rollout has its exact parent and depth, and the call with its path', async () => {
  await codex.spawn('p', 'call', '/root/p/a');
  await startExactly('a', 'p', 2, '/root/p/a');
  expect(codex.subagent('a')).toMatchObject({ parent: 'p', depth: 2, callId: 'call', isExact: true });
});

test('12: with spawns pending under two parents, and for siblings, each child gets its own call', async () => {
  await codex.spawn(ROOT, 'for-a', '/root/a');
  await codex.spawn(ROOT, 'for-b', '/root/b');
  await codex.spawn('p', 'for-c', '/root/p/c');
  await startExactly('c', 'p', 2, '/root/p/c');
  await startExactly('b', ROOT, 1, '/root/b');
  await startExactly('a', ROOT, 1, '/root/a');
  expect(callsOf('a', 'b', 'c')).toEqual(['for-a', 'for-b', 'for-c']);
});

test("13: a sibling's call is not taken, and stays for that sibling", async () => {
  await codex.spawn(ROOT, 'for-a', '/root/a');
  await startExactly('b', ROOT, 1, '/root/b');
  expect(codex.subagent('b')).toMatchObject({ parent: ROOT, callId: null });
  await codex.start('a');
  expect(callsOf('a', 'b')).toEqual(['for-a', null]);
});

test("14: the parent's only pending call is claimed without a path, but an exact match wins", async () => {
  await codex.spawn(ROOT, 'exact', '/root/a');
  await codex.ask(ROOT, 'unanswered');
  await startExactly('a', ROOT, 1, '/root/a');
  await startExactly('b', ROOT, 1, '/root/b');
  expect(callsOf('a', 'b')).toEqual(['exact', 'unanswered']);
});

test('15: equally possible calls give the parent but no call id, and do not cloud a later spawn', async () => {
  await codex.spawn(ROOT, 'one', '/root/one');
  await codex.spawn(ROOT, 'two', '/root/two');
  await codex.start('a');
  await codex.start('b');
  await codex.inferred('a', 'c');
  const withheld = { parent: ROOT, depth: 1, callId: null, agentPath: null };
  const later = { parent: 'a', depth: 2, callId: 'call-c' };
  expect(['a', 'b', 'c'].map((id) => codex.subagent(id))).toMatchObject([withheld, withheld, later]);
});

test('16: an answer may be JSON text or an object', async () => {
  await codex.answer(ROOT, 'text', '{"task_name":"/root/a"}');
  await codex.answer(ROOT, 'object', { task_name: '/root/b' });
  await startExactly('b', ROOT, 1, '/root/b');
  await startExactly('a', ROOT, 1, '/root/a');
  expect(callsOf('a', 'b')).toEqual(['text', 'object']);
});

test("17: another root's pending call is never claimed", async () => {
  await codex.ask(ROOT, 'theirs', { session_id: 'another-root' });
  await codex.start('a');
  await startExactly('b', 'another-root', 1);
  expect(codex.subagent('a')).toMatchObject({ parent: null, callId: null });
  expect(callsOf('b')).toEqual([null]);
});

test('a start may come before the answer to its call', async () => {
  await codex.ask(ROOT, 'for-a');
  await codex.ask(ROOT, 'for-b');
  await startExactly('b', ROOT, 1, '/root/b');
  expect(callsOf('b')).toEqual([null]);
  await codex.answer(ROOT, 'for-b', { task_name: '/root/b' });
  expect(callsOf('b')).toEqual(['for-b']);
});

test('an answer that names the child outright settles its parent and call', async () => {
  await codex.ask(ROOT, 'for-a');
  await codex.ask('p', 'for-b');
  await codex.start('b');
  await codex.start('a');
  await codex.answer('p', 'for-b', { agent_id: 'b' });
  expect(codex.subagent('b')).toMatchObject({ parent: 'p', callId: 'for-b' });
  expect(codex.subagent('a')).toMatchObject({ parent: ROOT, callId: 'for-a' });
});

test('a spawn that failed is passed over', async () => {
  await codex.inferred(ROOT, 'a');
  await codex.ask(ROOT, 'failed');
  await codex.inferred('a', 'b');
  await codex.inferred(ROOT, 'c');
  expect(callsOf('b', 'c')).toEqual(['call-b', 'call-c']);
});

test("a hook fills in the call that a parent's rollout lacks", async () => {
  codex.options.codexHome = `${codex.folder}/codex`;
  codex.pathOf = (thread) => `${codex.folder}/codex/archived_sessions/rollout-2027-01-02T10-07-52-${thread}.jsonl`;
  codex.writeHead({ id: ROOT, source: 'exec' });
  codex.writeHead(spawnHead('a', ROOT, 1, '/root/a'));
  expect((await codex.session('a')).session).toMatchObject({ parent: 'codex:root', call_id: null });
  await codex.inferred(ROOT, 'a');
  expect((await codex.session('a')).session).toMatchObject({ parent_source: 'rollout', call_id: 'call-a' });
});
