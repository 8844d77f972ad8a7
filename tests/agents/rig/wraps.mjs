// Prefixes for a shell line, to pass as `wrap`.
import { fileURLToPath } from 'node:url';
import { at } from './folder.mjs';
import { quote } from './shell.mjs';

const subreaper = fileURLToPath(new URL('mocks/subreaper.py', import.meta.url));

export const withoutMarks = (line) => `env -i PATH=${at('bin')}:/usr/bin:/bin ${line}`;
export const underSubreaper = (name) => (line) => `mark ${name} python3 ${quote(subreaper)} ${line}`;
