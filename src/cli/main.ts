import { CommanderError } from 'commander';
import { describeError, type ErrorCode, messageOf } from '../contract/error.ts';
import { runHook } from './commands/hook.ts';
import { printJson } from './print.ts';
import { createProgram } from './program.ts';
import { complain } from './terminal/output.ts';

const EXIT_STATUS: Record<ErrorCode, number> = {
  not_found: 1,
  not_recorded: 1,
  usage: 2,
  ambiguous: 2,
  unreadable: 3,
  unwritable: 3,
  internal: 3,
};

function report(error: unknown): void {
  const isUsage = error instanceof CommanderError;
  // Help and the version end this way too.
  if (isUsage && error.exitCode === 0) return;
  const { code, message } = isUsage
    ? { code: 'usage' as const, message: error.message.replace(/^error: /, '').replace('\n', ' ') }
    : describeError(error);
  process.exitCode = EXIT_STATUS[code];
  if (process.argv.includes('--json')) printJson({ schema: 1, error: { code, message } });
  else complain(message);
}

// An agent waits for its hook, which has no arguments to parse.
const isHook = process.argv.length === 3 && process.argv[2] === 'hook';

// The report itself fails when standard output is what cannot be written.
(isHook ? runHook() : createProgram().parseAsync()).catch(report).catch((error) => complain(messageOf(error)));
