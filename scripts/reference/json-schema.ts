import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import * as schemas from '../../src/contract/schemas.ts';

/** Accepts any document that whostarted prints. Each shape is under `$defs`, by the name of its type. */
export function jsonSchema(): object {
  const named = Object.entries<object>(schemas)
    .filter((entry): entry is [string, v.GenericSchema] => 'kind' in entry[1] && entry[1].kind === 'schema')
    .map(([name, schema]) => [name.charAt(0).toUpperCase() + name.slice(1), schema] as const);
  const documents = named.filter(([name]) => name.endsWith('Document')).map(([, schema]) => schema);
  const root = v.pipe(v.union(documents), v.title('What whostarted prints with --json'));
  return toJsonSchema(root, { target: 'draft-2020-12', definitions: Object.fromEntries(named) });
}
