import { at } from '../folder.mjs';
import { Terminal } from '../terminal.mjs';
import { willBeWritten } from '../transcripts.mjs';
import { Session } from './session.mjs';

export class Codex extends Session {
  callPrefix = 'call';

  // `direct` picks a model that calls the shell itself, where most do it from a script.
  constructor(name, { direct = false, ephemeral = false } = {}) {
    super(name, 'codex');
    Object.assign(this, { direct, ephemeral });
  }

  // `codex exec`. Other options are those of `job`.
  static async startedBy(starter, name, { args = '', direct, ephemeral, sandboxed, ...options } = {}) {
    const session = new Codex(name, { direct, ephemeral });
    const flags = [direct && '-m gpt-5.5', ephemeral && '--ephemeral', sandboxed && '--sandbox workspace-write', args];
    const command = `codex exec --skip-git-repo-check ${flags.filter(Boolean).join(' ')} ${session.plan.prompt} </dev/null`;
    await session.launch(starter, { command, ...options });
    if (sandboxed) return session;

    // On Node 20 the npm wrapper stays between the starter and the host.
    const [launcher] = session.own;
    const host = { ...launcher, name: `${name}.host`, pid: await session.findHost() };
    if (host.pid !== launcher.pid) session.own.push(await starter.expect(host.name, host));
    return session;
  }

  // The TUI. It is only a client: the shared daemon hosts its thread, and nothing says which client opened which.
  static async inTerminal(starter, name) {
    const session = Object.assign(new Codex(name), { terminal: new Terminal(name) });
    const wrap = (line) => session.terminal.around(line);
    session.client = await starter.job(name, { command: `codex ${session.plan.prompt}`, wrap });
    return session.arrive({ parent: starter.address, also_ok: ['unknown'] });
  }

  // Codex kills a command's process group when it returns: only setsid survives, and only once it has left.
  detach(_how, line, name) {
    return `${super.detach('setsid', line)} until [ -s ${at('pids', name)} ]; do sleep 0.05; done`;
  }

  async run(cmd, how) {
    // The call returns when the command does, or after this long.
    const yield_time_ms = how === 'attached' || how === 'foreground' ? 250 : 30_000;
    const args = JSON.stringify({ cmd, login: false, yield_time_ms });
    const id = await this.call((call_id) =>
      this.direct
        ? { type: 'function_call', name: 'exec_command', arguments: args, call_id }
        : { type: 'custom_tool_call', name: 'exec', input: `text(await tools.exec_command(${args}))`, call_id },
    );
    // A command run from a script has two ids, the script's and its own, so the truth names neither.
    return this.direct ? id : undefined;
  }

  awaitRecord(id) {
    if (!this.ephemeral) willBeWritten(`"call_id":"${id}","output"`);
  }

  async subagent(name, { fork_turns = 'none' } = {}) {
    const child = new Codex(name, { ephemeral: this.ephemeral });
    const args = JSON.stringify({ task_name: name.replaceAll('-', '_'), message: child.plan.prompt, fork_turns });
    const spawn = { type: 'function_call', namespace: 'collaboration', name: 'spawn_agent', arguments: args };
    const call_id = await this.call((id) => ({ ...spawn, call_id: id }));
    return child.arrive({ parent: this.address, parent_source: 'rollout', depth: this.row.depth + 1, call_id });
  }
}
