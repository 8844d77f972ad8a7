// A real agent session, which makes the tool calls that the scene hands it.
import { at } from '../folder.mjs';
import { Plan } from '../models.mjs';
import { ended, pidOf } from '../pids.mjs';
import { transcriptsWritten } from '../transcripts.mjs';
import { forget, truth, UNKNOWABLE } from '../truth.mjs';
import { Starter } from './starter.mjs';

let calls = 0;

export class Session extends Starter {
  // The truth of the processes that run it: the one launched, and then its host if that is another.
  own = [];

  constructor(name, harness) {
    super();
    Object.assign(this, { name, harness, plan: new Plan(name) });
  }

  // Has `starter` run the command that hosts this session. Options are those of `job`.
  async launch(starter, options) {
    const launcher = await starter.job(this.name, options);
    this.own.push(launcher);
    const { orphaned, call_id } = launcher;
    // Below a subagent, ancestry finds the host and a mark finds the thread, so either source is fair.
    const parent_source = orphaned ? 'environment' : starter.address && !starter.row.depth ? 'ancestry' : undefined;
    return this.arrive({ parent: starter.address, parent_source, call_id });
  }

  // Waits for the session's first request, and writes its truth.
  async arrive(fields) {
    this.id = await this.plan.sessionId();
    this.address = `${this.harness}:${this.id}`;
    const { name, address } = this;
    this.row = { name, address, running: true, parent: null, depth: 0, level: 'core', ...fields };
    truth.sessions.push(this.row);
    return this;
  }

  // Hands over the tool call made by `build(call id)`, and waits for it to return unless it blocks.
  async call(build, { blocks = false } = {}) {
    const id = `${this.callPrefix}_${this.name}_${++calls}`;
    this.lastStep = this.plan.give(build(id));
    if (!blocks) await this.plan.returned(this.lastStep);
    this.awaitRecord(id, blocks);
    return id;
  }

  // Waits for a call that blocked.
  unblocked() {
    return this.plan.returned(this.lastStep);
  }

  // Unsandboxed, a tool shell's parent is the process that hosts the session.
  async findHost() {
    await this.run(`echo $PPID >${at('pids', `${this.name}.host`)}`, 'quick');
    return pidOf(`${this.name}.host`);
  }

  endTurn() {
    this.plan.give(null);
  }

  // Lets a one-shot session exit, or sends it a signal, and waits until it is gone.
  async exit(signal) {
    await transcriptsWritten();
    if (signal) process.kill(this.own.at(-1).pid, signal);
    else this.endTurn();
    await this.gone();
  }

  async gone() {
    for (const { name } of this.own) await ended(name);
    this.own.forEach(forget);
    for (const row of this.processes) if (!row.apart) row.orphaned = true;
    this.over();
  }

  // Neither agent records who started a session, so that is lost with its process.
  over() {
    const also_ok = this.row.parent ? UNKNOWABLE : undefined;
    Object.assign(this.row, { running: false, also_ok, parent_source: undefined, call_id: undefined });
  }

  // This process took up `earlier`, which keeps its first starter. Nothing kept who that was.
  resumes(earlier) {
    if (this.address !== earlier.address) throw new Error(`${this.name} did not resume ${earlier.name}`);
    truth.sessions = truth.sessions.filter((row) => row !== this.row);
    this.row = Object.assign(earlier.row, { running: true, resumed_by: this.row.parent, level: 'deep' });
    return this;
  }
}
