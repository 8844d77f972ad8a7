import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseEntry } from '../../../src/history/journal/format.ts';
import { withoutPrompt } from '../../../src/history/journal/prompts.ts';
import { pack, type Seen, shapeOf, unpack } from '../../../src/history/journal/snapshot.ts';
import { answer, MemoryJournal, session, snapshotOf, T0 } from './journals.ts';

test.each([
  ['claude -p fix the bug', 'claude …'],
  ['claude', 'claude'],
  ['nohup /usr/bin/codex exec "fix it" > log &', 'nohup /usr/bin/codex …'],
  ['node /lib/@openai/codex/bin/codex.js exec fix it', 'node /lib/@openai/codex/bin/codex.js …'],
  ['node /lib/@anthropic-ai/claude-code/cli.js -p fix', 'node /lib/@anthropic-ai/claude-code/cli.js …'],
  ['/home/u/.local/share/claude/versions/2.1.3 -p fix', '/home/u/.local/share/claude/versions/2.1.3 …'],
  ['npx @openai/codex@latest exec fix', 'npx @openai/codex@latest …'],
  ['npx @google/gemini-cli -p fix', 'npx @google/gemini-cli …'],
  ['echo "fix it" | claude -p', '… claude …'],
  ["bash -c source ~/.claude/snapshot.sh && eval 'claude -p fix'", '… claude …'],
  ['node /home/pi/claude-notes/server.js --port 3000', 'node /home/pi/claude-notes/server.js --port 3000'],
])('stores %s as %s', (command, stored) => {
  expect(withoutPrompt(command, false)).toBe(stored);
});

test.each([
  ['node /opt/fork/cli.js -p fix it', 'node /opt/fork/cli.js …'],
  ['./ask "fix it"', './ask …'],
  ['renamed -p ask claude about it', 'renamed …'],
  ['PROMPT="fix it" ./ask', '…'],
])('a host under another name, %s, is stored as %s', (command, stored) => {
  expect(withoutPrompt(command, true)).toBe(stored);
});

test('nothing after an agent is stored', () => {
  const agent = fc.constantFrom('claude', 'codex', '/opt/bin/gemini');
  const property = fc.property(fc.string(), agent, fc.string(), fc.boolean(), (before, name, prompt, isHost) => {
    expect(withoutPrompt(`${before} ${name} ${prompt}CANARY`, isHost)).not.toContain('CANARY');
  });
  fc.assert(property, { seed: 5 });
});

test('answers get their chains back, and each session is stored once', () => {
  const root = session('root', { state: 'ended' });
  const child = session('child', { state: 'ended', parent: root.address });
  const job = answer(7, 'sleep 9', { verdict: 'session', started_by: child.address, chain: [child, root] });
  const trees = [{ pids: [7], adopted_by: null, output: null, ports: [] }];
  const seen: Seen = {
    tree: { sessions: [session('live')], parents_elsewhere: [root] },
    orphans: {
      groups: [{ session: child, ended: true, trees, processes: [job] }],
      unattributed: [answer(8, 'sleep 8')],
      unexamined: { hidden: 1, wiped: 2 },
    },
    hosts: [answer(9, 'codex', { hosts: ['codex:live'] })],
    named: [session('live')],
  };
  expect(unpack(pack(seen))).toEqual({ ...seen, named: expect.arrayContaining([root, child]) });
  expect(JSON.stringify(pack(seen)).match(/"address"/g)).toHaveLength(3);
});

test('parents and resumers are shape, but titles and idleness are not', () => {
  const shape = (more: object) => shapeOf(snapshotOf(session('a', more)));
  expect(shape({ title: 'new', state: 'idle' })).toBe(shape({}));
  expect(new Set([{}, { parent: 'codex:b' }, { resumed_by: 'codex:b' }].map(shape)).size).toBe(3);
});

test('no part of a line, and no other JSON, passes for a record', () => {
  const journal = new MemoryJournal();
  journal.record(T0, 'ab');
  const line = journal.bytes.toString().trim();
  const property = fc.property(fc.integer({ min: 1, max: line.length - 1 }), fc.json(), (cut, json) => {
    expect([line.slice(0, cut), line.slice(cut), json].map(parseEntry)).toEqual(['damaged', 'damaged', 'damaged']);
  });
  fc.assert(property, { seed: 5 });
});
