// Holds `whostarted orphans` to `whostarted PID`, and its `--pids` to the truth.
import { readdirSync } from 'node:fs';
import { show, truth, wrong } from './faults.mjs';
import { ask, run, starterOf } from './product.mjs';

const table = () =>
  readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map(Number);

function checkAgreement(answer, listings) {
  if (listings.length > 1) return wrong(`is listed ${listings.length} times`);
  const [listed] = listings;
  if (Boolean(listed?.group) !== (answer.orphaned === true)) {
    return wrong(`orphaned is ${answer.orphaned}, but it is in ${listed?.group ? 'a' : 'no'} group`);
  }
  if (!listed || starterOf(listed.answer) === starterOf(answer)) return [];
  return wrong(`starter is ${show(starterOf(answer))}, but orphans says ${show(starterOf(listed.answer))}`);
}

export function agreement() {
  const before = table();
  const { answers } = ask('answers', before);
  const { groups, unattributed } = ask('groups', ['orphans']);
  // The agents run short-lived helpers of their own, which only one of the two questions may have seen.
  const after = new Set(table());
  const listings = [
    ...groups.flatMap((group) => group.processes.map((answer) => ({ answer, group }))),
    ...unattributed.map((answer) => ({ answer })),
  ];

  return before
    .filter((pid) => after.has(pid))
    .map((pid) => {
      const answer = answers.find((one) => one.process.pid === pid);
      const own = listings.filter((one) => one.answer.process.pid === pid);
      const name = `pid ${pid} (${answer?.process.name})`;
      return { name, faults: answer ? checkAgreement(answer, own) : wrong('no answer') };
    });
}

// People pipe these pids into `kill`, so one whose orphanhood is in doubt must stay out too.
export function safeToKill() {
  const { stdout, stderr, status } = run(['orphans', '--pids']);
  if (status !== 0) throw new Error(`whostarted orphans --pids: status ${status}\n${stderr}`);
  const listed = new Set(stdout.split(/\s+/).filter(Boolean).map(Number));
  const bystanders = [
    { name: 'init', pid: 1 },
    { name: 'the scene', pid: process.ppid },
  ];
  return [...bystanders, ...truth.processes.filter(({ orphaned }) => orphaned !== true)].map(({ name, pid }) => ({
    name: `process ${name} (pid ${pid})`,
    faults: listed.has(pid) ? wrong('is no orphan, but is listed') : [],
  }));
}
