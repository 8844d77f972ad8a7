// Both agents write their transcripts a moment late, so a scene waits for the calls that it made to be on disk.
import { readdirSync } from 'node:fs';
import { at, read } from './folder.mjs';
import { until } from './until.mjs';

const awaited = new Set();

export const willBeWritten = (text) => awaited.add(text);

export async function transcriptsWritten() {
  for (const text of awaited) {
    await written(text);
    awaited.delete(text);
  }
}

export const written = (text) =>
  until(`${text} in a transcript`, () => transcriptsBelow('home').some((path) => read(path).includes(text)));

function transcriptsBelow(folder) {
  return readdirSync(at(folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    // Locks, and hidden folders inside an agent's home, come and go, and hold no transcript.
    if (entry.isDirectory()) return /\/\.[^/]*\/(\.|tmp$)|\.lock$/.test(path) ? [] : transcriptsBelow(path);
    return /\/(projects|sessions)\/.*\.jsonl$/.test(path) ? [path] : [];
  });
}
