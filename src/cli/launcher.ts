#!/usr/bin/env node
// Compiling the command takes longer than answering, so it is run from V8's code cache. Node 20 has no loader that does this.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import Module from 'node:module';
import { Script } from 'node:vm';

const filename = `${__dirname}/cli/main.cjs`;
const cachePath = `${__dirname}/cli/main-${process.versions.v8}-${process.arch}.cache`;
const source = `(function(exports,require,module){${readFileSync(filename, 'utf8')}\n})`;

/** The build writes the cache for its own Node, and the first run under another does too, where it may. */
function writeCache(): Buffer | undefined {
  // V8 refuses a cache that was made under other flags.
  if (process.execArgv.length > 0 || process.env.NODE_OPTIONS) return undefined;
  const draft = `${cachePath}.${process.pid}`;
  writeFileSync(draft, '');
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  setFlagsFromString('--no-lazy');
  const compiled = new Script(source, { filename });
  setFlagsFromString('--lazy');
  const cache = compiled.createCachedData();
  writeFileSync(draft, cache);
  renameSync(draft, cachePath);
  return cache;
}

function attempt(get: () => Buffer | undefined): Buffer | undefined {
  try {
    return get();
  } catch {
    return undefined;
  }
}

const cachedData = attempt(() => readFileSync(cachePath)) ?? attempt(writeCache);
// The parts that load on demand require the main one, and must get this copy.
const main = Object.assign(new Module(filename), { filename, loaded: true });
require.cache[filename] = main;
new Script(source, { filename, cachedData }).runInThisContext()(main.exports, Module.createRequire(filename), main);
