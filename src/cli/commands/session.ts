import type { Command } from 'commander';
import { jsonOption, pidsOption } from '../options.ts';
import { print, printPids } from '../print.ts';

export function addSession(program: Command): void {
  const command = program
    .command('session')
    .description('one session, and all that it started')
    .argument('<id>', 'an address, or the start of an id')
    .addOption(pidsOption('print only the pids of what it started, shared servers apart'))
    .addOption(jsonOption());
  command.action(async (id: string) => {
    const { session } = await import('../../library/session.ts');
    const { familyLines } = await import('../render/family.ts');
    const document = await session(id);
    if (command.opts().pids) printPids(document.pids, document);
    else print(command, document, familyLines);
  });
}
