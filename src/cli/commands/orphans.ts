import type { Command } from 'commander';
import { addPastOptions, jsonOption, pastOptionsOf, pidsOption } from '../options.ts';
import { print, printPids } from '../print.ts';

export function addOrphans(program: Command): void {
  const command = program
    .command('orphans')
    .description('what sessions have left running')
    .option('--ended', 'only from sessions that are over')
    .option('--older-than <duration>', 'only trees at least this old, such as 1h')
    .option('--usage', 'add current CPU and memory')
    .option('--check', 'exit with 1 if there are any')
    .addOption(pidsOption('print only their pids'))
    .addOption(jsonOption());
  addPastOptions(command).action(async () => {
    const { ended, olderThan, usage, pids, check } = command.optsWithGlobals();
    const { orphans } = await import('../../library/orphans.ts');
    const { orphansLines } = await import('../render/orphans.ts');
    const document = await orphans({ ended, olderThan, usage, ...pastOptionsOf(command) });
    if (pids)
      printPids(
        document.groups.flatMap(({ trees }) => trees.flatMap((tree) => tree.pids)),
        document,
      );
    else print(command, document, orphansLines);
    if (check && document.groups.length > 0) process.exitCode = 1;
  });
}
