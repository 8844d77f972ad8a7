import { describe } from 'vitest';
import { A, B, cases, onceEnded, X, Y } from './cases.ts';

describe('rule 1: a host is proven, not named', () =>
  cases([
    ['a child of a host is its session’s', (w) => w.run(w.start(A), 'vite'), { started_by: A, source: 'ancestry' }],
    [
      'a process that is only called claude starts nothing',
      (w) => w.spawn(w.spawn(w.shell, 'claude'), 'vite'),
      { verdict: 'none' },
    ],
    ['a child with no marks is its host’s', (w) => w.spawn(w.start(X).host, 'mcp', { bare: true }), { started_by: X }],
    [
      'with no mark, a subagent that came later is ruled out',
      (w) => {
        const root = w.start(X);
        const server = w.spawn(root.host, 'mcp', { bare: true });
        w.subagent(root, Y);
        return server;
      },
      { started_by: X },
    ],
    [
      'with no mark, two threads that both existed are candidates',
      (w) => w.spawn(w.subagent(w.start(X), Y).host, 'mcp', { bare: true }),
      { verdict: 'unknown', candidates: [X, Y] },
    ],
  ]));

describe('rule 2: a host’s own marks name its starter', () =>
  cases([
    ['an attached host', (w) => w.start(B, w.start(A)), { parent: A, parent_source: 'ancestry' }],
    ['a detached host', (w) => w.start(X, w.start(A), 'nohup'), { parent: A, parent_source: 'environment' }],
    ['the answer for a host lists what it hosts', (w) => w.start(B, w.start(A)).host, { started_by: A, hosts: [B] }],
    [
      'never itself',
      (w) => w.hold(w.spawn(w.shell, 'codex', { env: { CODEX_THREAD_ID: 'x' } }), X),
      { parent: null, parent_verdict: 'none' },
    ],
  ]));

describe('rule 3: a mark counts only where it was introduced', () =>
  cases([
    ['an outer session’s mark was inherited', (w) => w.run(w.start(X, w.start(A)), 'vite'), { started_by: X }],
    ['a hook has only inherited marks', (w) => w.spawn(w.start(Y, w.start(X)).host, 'hook'), { started_by: Y }],
    [
      'a mark picks the subagent',
      (w) => w.run(w.subagent(w.start(X), Y), 'vite'),
      { started_by: Y, source: 'environment' },
    ],
    [
      'a mark picks the conversation from before /clear',
      (w) => {
        const before = w.start(A);
        const task = w.run(before, 'vite');
        before.host.holds = [];
        w.hold(before.host, B);
        return task;
      },
      { started_by: A, orphaned: false, chain: [{ state: 'ended' }] },
    ],
    [
      'a mark picks the true starter of an orphan adopted under another host',
      (w) => {
        const reaper = w.run(w.start(A), 'reaper', 'attached', { isSubreaper: true });
        return w.run(w.hold(w.spawn(reaper, 'claude'), B), 'vite', 'setsid');
      },
      { started_by: B, orphaned: true },
    ],
    [
      'a mark that is no id names nobody',
      (w) => w.spawn(w.shell, 'vite', { env: { CODEX_THREAD_ID: '../../x' } }),
      { verdict: 'unknown', started_by: null },
    ],
  ]));

/** An orphan of `inner`, which `outer` started. */
function nested(w, outerAddress, innerAddress, how = 'foreground') {
  const outer = w.start(outerAddress);
  const inner = w.start(innerAddress, outer, how);
  return { outer, inner, job: w.run(inner, 'vite', 'setsid') };
}

function withoutCalls(w, outerAddress, innerAddress) {
  const scene = nested(w, outerAddress, innerAddress);
  scene.outer.calls = scene.inner.calls = null;
  return scene;
}

const ending = (w, scene, ...roles) => onceEnded(w, scene.job, ...roles.map((role) => scene[role]));

describe.each([
  [A, X],
  [X, A],
])('rule 4: with %s outside %s, the innermost wins', (outside, inside) =>
  cases([
    [
      'by the inner host’s own marks',
      (w) => ending(w, withoutCalls(w, outside, inside), 'outer'),
      { started_by: inside },
    ],
    [
      'by the outer host’s own marks',
      (w) => ending(w, withoutCalls(w, outside, inside), 'inner'),
      { started_by: inside },
    ],
    [
      'by the call that began last',
      (w) => ending(w, nested(w, outside, inside), 'inner', 'outer'),
      { started_by: inside },
    ],
    [
      'by known lineage',
      (w) => {
        const { job, inner, outer } = withoutCalls(w, outside, inside);
        w.remembered.set(inside, { starter: outside, source: 'ancestry', call: null });
        return onceEnded(w, job, inner, outer);
      },
      { started_by: inside },
    ],
    [
      'not by a later call of the outer that happens to be open',
      (w) => {
        const { job, inner, outer } = nested(w, outside, inside, 'nohup');
        const late = w.call(outer, 'sleep 9', () => w.spawn(job, 'worker'), 'foreground');
        return onceEnded(w, late, inner, outer, { host: job });
      },
      { verdict: 'unknown' },
    ],
    [
      'not by the outer’s open call, when the inner kept no record',
      (w) => {
        const { job, inner, outer } = nested(w, outside, inside);
        inner.calls = null;
        return onceEnded(w, job, inner, outer);
      },
      { verdict: 'unknown', candidates: [A, X], orphaned: null },
    ],
  ]),
);
