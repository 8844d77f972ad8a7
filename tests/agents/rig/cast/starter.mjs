// Whoever can start a process: the person, or a session. Each act writes its own truth.
import { pidOf } from '../pids.mjs';
import { truth } from '../truth.mjs';

let seconds = 3600;
export const uniqueSleep = () => `sleep ${++seconds}`;

const isDetached = (how) => how === 'nohup' || how === 'setsid';

// A subclass gives `run(line, how)`, which returns the id of the tool call, if there is one to name.
export class Starter {
  address = null;
  processes = [];

  // Writes the truth of a marked process that this starter is behind.
  async expect(name, { pid, ...fields } = {}) {
    const row = { name, pid: pid ?? (await pidOf(name)), started_by: this.address, level: 'core', ...fields };
    truth.processes.push(row);
    this.processes.push(row);
    return row;
  }

  // how     attached (stays below its starter), foreground (and blocks a Claude session), nohup, setsid,
  //         or quick (a line that returns by itself)
  // wrap    rewrites the shell line, for a prefix such as `env -i`
  // expect  overrides fields of the process's truth
  async job(name, { command = uniqueSleep(), how = 'attached', wrap = (line) => line, expect } = {}) {
    const line = wrap(`mark ${name} ${command}`);
    const call_id = await this.run(isDetached(how) ? this.detach(how, line, name) : line, how);
    return this.expect(name, { orphaned: this.address ? isDetached(how) : undefined, call_id, ...expect });
  }

  detach(how, line) {
    return `${how} ${line} >/dev/null 2>&1 &`;
  }
}
