import { type Command, Option } from 'commander';
import { liveTree } from '../../library/live-tree.ts';
import { jsonOption } from '../options.ts';
import { print } from '../print.ts';
import { treeLines } from '../render/tree.ts';

export const treeOptions = (): Option[] => [
  new Option('--all', "also show each session's processes"),
  new Option('--usage', 'add current CPU and memory'),
];

export async function showTree(command: Command): Promise<void> {
  const { all, usage } = command.optsWithGlobals();
  print(command, await liveTree({ all, usage }), treeLines);
}

export function addTree(program: Command): void {
  const command = program.command('tree').description('running sessions, each under its starter');
  for (const option of [...treeOptions(), jsonOption()]) command.addOption(option);
  command.action(() => showTree(command));
}
