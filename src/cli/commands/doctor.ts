import type { Command } from 'commander';
import { jsonOption } from '../options.ts';
import { print } from '../print.ts';

export function addDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description('what can be seen here, and how to fix the rest')
    .addOption(jsonOption());
  command.action(async () => {
    const { doctor } = await import('../../library/doctor/doctor.ts');
    const { doctorLines } = await import('../render/doctor.ts');
    print(command, await doctor(), doctorLines);
  });
}
