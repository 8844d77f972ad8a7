// An agent's arguments hold its prompt, and no prompt is written down.
import { AGENTS } from '../../env/agents.ts';
import { withoutInterpreter } from '../../proc/program.ts';

const CUT = '…';
const NAMES = ['claude', ...AGENTS.flatMap(({ harness, programs = [] }) => [harness, ...programs])].join('|');

/** `claude`, `/usr/bin/codex`, `codex.js`, `codex-linux-sandbox`, `@openai/codex@latest`, or a file of a known package. */
const AGENT = new RegExp(
  String.raw`(?<![\w.-])(?:(?:claude-code|claude/versions|gemini-cli|qwen-code)/[\w./-]{1,200}|` +
    String.raw`(?:${NAMES})(?:\.(?:[cm]?js|exe|cmd|sh)|@[\w.-]{1,40}|-(?:x86_64|aarch64|linux|exec)[\w.-]{0,60})?)` +
    String.raw`(?![\w./=-])`,
);

/** A prompt can also come first: `echo … | claude`, `P=…; claude "$P"`. */
const MAY_FEED_A_PROMPT = /["'`|<>=;\n]/;

/** Cuts a command line after the agent that it names. One that is known to run an agent keeps only its program. */
export function withoutPrompt(command: string, runsAgent: boolean): string {
  const match = AGENT.exec(runsAgent ? programOf(command) : command);
  if (!match && !runsAgent) return command;
  const name = match?.[0] ?? '';
  const before = match ? command.slice(0, match.index) : programOf(command);
  const rest = (before + name).length < command.length ? CUT : '';
  if (!MAY_FEED_A_PROMPT.test(before)) return `${before}${name} ${rest}`.trim();
  return name ? `${CUT} ${name} ${rest}`.trim() : CUT;
}

/** A tool call is shell text, in which the agent can come anywhere, or be hidden in a script. */
export const withoutPromptInCall = (command: string, startedAgent: boolean): string =>
  withoutPrompt(command, startedAgent && !AGENT.test(command));

/** With the script, if an interpreter runs one. */
function programOf(command: string): string {
  const words = command.split(' ');
  return words.slice(0, words.length - withoutInterpreter(words).length + 1).join(' ');
}
