// Agent files of the size and shape that the real agents write.
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';

export const HOME = homedir();
const DAY = 86_400_000;
const iso = (time) => new Date(time).toISOString();
const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const filler = (length) => 'const total = "lorem ipsum";\n'.repeat(length / 29);

export function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export const threadId = (time) => {
  const hex = time.toString(16).padStart(12, '0');
  return `${hex.slice(0, 8)}-${hex.slice(8)}-7${randomUUID().slice(15)}`;
};

export const transcriptPath = (id, project) => `${HOME}/.claude/projects/-work-${project}/${id}.jsonl`;

export const rolloutPath = (id, time) =>
  `${HOME}/.codex/sessions/${iso(time).slice(0, 10).replaceAll('-', '/')}/rollout-${iso(time).slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`;

export function claudeCall(sessionId, command, time, outputBytes = 2000) {
  const id = `toolu_${randomUUID().slice(0, 8)}`;
  const common = { cwd: '/work/shop', sessionId };
  const use = { type: 'tool_use', id, name: 'Bash', input: { command } };
  const result = { tool_use_id: id, type: 'tool_result', content: filler(outputBytes) };
  return lines([
    { message: { role: 'assistant', content: [use] }, type: 'assistant', timestamp: iso(time), ...common },
    { type: 'user', message: { role: 'user', content: [result] }, timestamp: iso(time + 100), ...common },
  ]);
}

/** A real transcript opens with about 150 kB of prompt and tool descriptions. */
export function writeTranscript(id, project, time) {
  const opening = lines([
    { type: 'user', message: { role: 'user', content: 'go' }, timestamp: iso(time), cwd: '/work/shop', sessionId: id },
    ...[58_000, 50_000, 40_000].map((length) => ({ type: 'api-request-blob', text: filler(length) })),
    { type: 'ai-title', aiTitle: 'fix checkout flow', sessionId: id },
  ]);
  write(transcriptPath(id, project), opening);
}

/** Calls spread evenly over a stretch of time, about 2.5 kB each. */
export function appendCalls(id, project, count, from, to) {
  for (let done = 0; done < count; done += 1000) {
    const batch = Array.from({ length: Math.min(1000, count - done) }, (_, index) =>
      claudeCall(id, `grep -rn item${done + index} src`, from + ((to - from) * (done + index)) / count),
    );
    appendFileSync(transcriptPath(id, project), batch.join(''));
  }
}

export function writeRollout(id, time, instructionBytes = 20_000) {
  const payload = { session_id: id, id, timestamp: iso(time), cwd: '/work/api', source: 'exec' };
  const head = { timestamp: iso(time), type: 'session_meta', payload: { ...payload, text: filler(instructionBytes) } };
  write(
    rolloutPath(id, time),
    lines([head, { timestamp: iso(time), type: 'event_msg', payload: { type: 'task_started' } }]),
  );
}

export function codexCall(callId, cmd, time) {
  const call = { type: 'function_call', name: 'exec_command', arguments: JSON.stringify({ cmd }), call_id: callId };
  const output = { type: 'function_call_output', call_id: callId, output: filler(2000) };
  return lines(
    [call, output].map((payload, step) => ({ timestamp: iso(time + 100 * step), type: 'response_item', payload })),
  );
}

/** Half for each agent, in 200 projects and over a year. */
export function writeOldSessions(count) {
  for (let index = 0; index < count / 2; index++) {
    const time = Date.now() - (1 + (index % 365)) * DAY;
    const id = randomUUID();
    write(transcriptPath(id, `old-${index % 200}`), claudeCall(id, 'ls', time, 0));
    writeRollout(threadId(time), time, 0);
  }
}

export function writeLaunches(count) {
  const launch = () => ({
    at: iso(Date.now() - DAY),
    by: `codex:${randomUUID()}`,
    harness: 'codex',
    session: randomUUID(),
  });
  write(`${HOME}/.local/state/whostarted/launches.jsonl`, lines(Array.from({ length: count }, launch)));
}
