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

// The agents' locks and downloads come and go while their homes are walked.
function entriesOf(folder) {
  try {
    return readdirSync(at(folder), { withFileTypes: true });
  } catch (error) {
    if (error.code === 'ENOENT') return [];
    throw error;
  }
}

function transcriptsBelow(folder) {
  return entriesOf(folder).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return transcriptsBelow(path);
    return /\/(projects|sessions)\/.*\.jsonl$/.test(path) ? [path] : [];
  });
}
