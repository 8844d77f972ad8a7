#!/usr/bin/env node
// Compiling the command takes longer than answering, so its files run from V8's code cache. Node 20 has no loader for that.
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';

const FOLDER = `${__dirname}/cli`;
const CACHE = `${process.versions.v8}-${process.arch}.cache`;
const modules = new Map<string, object>();

function compile(name: string, cachedData?: Buffer): Script {
  const filename = `${FOLDER}/${name}`;
  return new Script(`(function(exports,require){${readFileSync(filename, 'utf8')}\n})`, { filename, cachedData });
}

/** The build does this for its own Node, and the first run under another does too, where it may write. */
function writeCaches(): void {
  // V8 refuses a cache that was made under other flags.
  if (process.execArgv.length > 0 || process.env.NODE_OPTIONS) return;
  const draft = `${FOLDER}/${process.pid}.draft`;
  for (const name of readdirSync(FOLDER).filter((one) => one.endsWith('.cjs'))) {
    writeFileSync(draft, '');
    const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
    setFlagsFromString('--no-lazy');
    const script = compile(name);
    setFlagsFromString('--lazy');
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, `${FOLDER}/${name}.${CACHE}`);
  }
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const cacheOf = (name: string): Buffer | undefined => attempt(() => readFileSync(`${FOLDER}/${name}.${CACHE}`));

function load(id: string, cachedData?: Buffer): object {
  if (!id.startsWith('./')) return require(id);
  const known = modules.get(id);
  if (known) return known;
  const exports = {};
  modules.set(id, exports);
  compile(id.slice(2), cachedData ?? cacheOf(id.slice(2))).runInThisContext()(exports, load);
  return exports;
}

load.resolve = require.resolve;

const cached = cacheOf('main.cjs');
if (!cached) attempt(writeCaches);
load('./main.cjs', cached);
