// Holds real output to the JSON Schema that the package ships.
import { readFileSync } from 'node:fs';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/server/validators/cf-worker';

const schema = JSON.parse(readFileSync(new URL('../dist/schema.json', import.meta.url), 'utf8'));
const validate = new CfWorkerJsonSchemaValidator().getValidator(schema);

export function conforming(document) {
  const { valid, errorMessage } = validate(document);
  if (!valid) throw new Error(`not in the JSON Schema: ${JSON.stringify(document).slice(0, 500)}\n${errorMessage}`);
  return document;
}
