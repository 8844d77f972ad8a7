// The last step of the build. Node 20 runs no TypeScript, so this is bundled first.
import { readFileSync, writeFileSync } from 'node:fs';
import { createProgram } from '../../src/cli/program.ts';
import { jsonSchema } from './json-schema.ts';
import { manPage } from './man-page.ts';

writeFileSync('dist/schema.json', `${JSON.stringify(jsonSchema(), null, 2)}\n`);
writeFileSync('dist/whostarted.1', manPage(createProgram(), readFileSync('docs/commands.md', 'utf8')));
