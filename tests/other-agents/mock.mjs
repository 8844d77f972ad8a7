// A stand-in for the Gemini and OpenAI chat APIs, on 127.0.0.1 only. It asks for one shell command, then ends the turn.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const isShell = (name) => /^(?:bash|run_shell_command)$/.test(name);

function gemini({ tools = [], contents = [] }, args) {
  const name = tools.flatMap((tool) => tool.functionDeclarations?.map(({ name }) => name)).find(isShell);
  const hasRun = contents.some(({ parts }) => parts.some((part) => part.functionResponse));
  const part = name && !hasRun ? { functionCall: { name, args } } : { text: 'done' };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

function chat({ tools = [], messages = [], model }, args) {
  const name = tools.map((tool) => tool.function?.name).find(isShell);
  const calls = name && !messages.some(({ role }) => role === 'tool');
  const call = { index: 0, id: 'call_1', type: 'function', function: { name, arguments: JSON.stringify(args) } };
  return [
    { delta: { role: 'assistant', ...(calls ? { tool_calls: [call] } : { content: 'done' }) }, finish_reason: null },
    { delta: {}, finish_reason: calls ? 'tool_calls' : 'stop' },
  ].map((choice) => ({ id: 'chat_1', object: 'chat.completion.chunk', model, choices: [{ index: 0, ...choice }] }));
}

export async function mockModel(command) {
  const server = createServer(async (req, res) => {
    const answer = req.url.endsWith('/chat/completions') ? chat : req.url.includes(':streamGenerateContent') && gemini;
    if (!answer) return res.writeHead(404).end('{}');
    const events = answer(await json(req), { command, description: 'a probe' });
    res.writeHead(200, { 'content-type': 'text/event-stream' });
    res.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
