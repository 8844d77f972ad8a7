// The scene's own folder. It lies in a private /tmp, so it goes when the scene does.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

if (!process.env.PRIVATE_PROCESS_TABLE) throw new Error('Run a scene with tests/agents/play.');

// A short path, because the agents put sockets below it.
const root = mkdtempSync('/tmp/scene-');

export const at = (...parts) => join(root, ...parts);
export const read = (path) => (existsSync(at(path)) ? readFileSync(at(path), 'utf8') : '');

export function write(path, data, mode) {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), typeof data === 'string' ? data : `${JSON.stringify(data, null, 2)}\n`, { mode });
}

for (const folder of ['bin', 'home/project', 'pids', 'tmp']) mkdirSync(at(folder), { recursive: true, mode: 0o700 });
