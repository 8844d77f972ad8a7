import type { Command } from 'commander';
import { examplesOf } from '../../src/cli/examples.ts';

/** Keeps text from being read as roff, and hyphens and quotes fit to copy. */
const text = (plain: string): string =>
  plain
    .replaceAll('\\', '\\e')
    .replaceAll('-', '\\-')
    .replaceAll("'", '\\(aq')
    .replaceAll('~', '\\(ti')
    .replace(/`([^`]*)`/g, '\\fB$1\\fR')
    .replace(/^\./, '\\&.');

const item = (term: string, meaning: string): string[] => ['.TP', `\\fB${text(term)}\\fR`, text(meaning)];

export const withSubcommands = (command: Command): Command[] => [command, ...command.commands.flatMap(withSubcommands)];

const usageOf = (command: Command): string => text(command.createHelp().commandUsage(command));

function parameters(command: Command): string[] {
  const help = command.createHelp();
  const options = command.options.filter(({ hidden }) => !hidden);
  return [
    ...help.visibleArguments(command).flatMap((one) => item(help.argumentTerm(one), help.argumentDescription(one))),
    ...options.flatMap((one) => item(help.optionTerm(one), help.optionDescription(one))),
  ];
}

const examples = (command: Command): string[] =>
  examplesOf(command).flatMap(([typed, purpose]) => item(`$ ${typed}`, purpose));

/** The rows of the two-column table under a heading of the manual, so that it is written once. */
function table(manual: string, heading: string): string[] {
  const section = manual.split(/^## /m).find((one) => one.startsWith(`${heading}\n`)) ?? '';
  const rows = [...section.matchAll(/^\| `(.+?)` +\| (.+?) +\|$/gm)];
  if (rows.length === 0) throw new Error(`docs/commands.md has no table under "${heading}"`);
  return rows.flatMap(([, term = '', meaning = '']) => item(term, meaning));
}

export function manPage(program: Command, manual: string): string {
  const [, ...commands] = withSubcommands(program);
  const sections = {
    NAME: [text('whostarted - which coding-agent session started a process')],
    SYNOPSIS: ['.nf', ...[program, ...commands].map(usageOf), '.fi'],
    DESCRIPTION: [text(program.description()), 'With no target and no command, it shows the tree.'],
    EXAMPLES: examples(program),
    OPTIONS: parameters(program),
    COMMANDS: commands.flatMap((command) => [
      `.SS ${usageOf(command)}`,
      text(command.description()),
      ...parameters(command),
      ...examples(command),
    ]),
    'EXIT STATUS': table(manual, 'Exit status'),
    ENVIRONMENT: table(manual, 'Variables'),
    'SEE ALSO': [text('`ps`(1), `pstree`(1), `lsof`(8), and the docs folder of the package.')],
  };
  const body = Object.entries(sections).flatMap(([name, lines]) => [`.SH ${name}`, ...lines]);
  return [`.TH WHOSTARTED 1 "" "whostarted ${program.version()}"`, '.nh', '.ad l', ...body, ''].join('\n');
}
