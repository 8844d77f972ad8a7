// Compiled and run against the packed package.
import assert from 'node:assert/strict';
import type { Session, Verdict } from 'whostarted';
import { journalPath, liveTree, orphans, record, recordedTree, WhostartedError, whoStarted } from 'whostarted';
import schema from 'whostarted/schema.json' with { type: 'json' };

const [answer] = (await whoStarted(process.pid)).answers;
const verdict: Verdict | undefined = answer?.verdict;
assert.ok(verdict && schema.$defs.Verdict.enum.includes(verdict));
assert.equal(answer?.process.pid, process.pid);

const sessions: Session[] = (await liveTree({ usage: true })).sessions;
assert.equal((await record()).journal, journalPath());
assert.equal((await recordedTree('now'))?.sessions.length, sessions.length);
assert.equal(await recordedTree('last friday 3am'), null);
assert.deepEqual((await orphans({ olderThan: '1w' })).groups, []);

// @ts-expect-error: a port is a number
await assert.rejects(whoStarted({ port: 'http' }), WhostartedError);
