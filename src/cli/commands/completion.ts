import { Argument, type Command } from 'commander';
import type { Shell } from '../completion/scripts.ts';
import { write, writeLines } from '../terminal/output.ts';

export function addCompletion(program: Command): void {
  program
    .command('completion')
    .description('print a script that completes commands, options and session ids')
    .addArgument(new Argument('<shell>', 'the shell to complete in').choices(['bash', 'zsh', 'fish']))
    .argument('[word...]', 'for the script itself: print what the last word could become')
    .action(async (shell: Shell, words: string[]) => {
      const { SHELLS } = await import('../completion/scripts.ts');
      const { candidatesFor } = await import('../completion/candidates.ts');
      if (words.length === 0) write(SHELLS[shell].script);
      else writeLines((await candidatesFor(program, words)).map(SHELLS[shell].lineOf));
    });
}
