import { type Command, Option } from 'commander';
import { liveTree } from '../../library/live-tree.ts';
import { addPastOptions, jsonOption, pastOptionsOf } from '../options.ts';
import { print } from '../print.ts';
import { treeLines } from '../render/tree.ts';

export const treeOptions = (): Option[] => [
  new Option('--all', "also show each session's processes"),
  new Option('--usage', 'add current CPU and memory'),
];

export async function showTree(command: Command): Promise<void> {
  const { all, usage } = command.optsWithGlobals();
  const { at, recordedOn } = pastOptionsOf(command);
  if (at === undefined) print(command, await liveTree({ all, usage }), treeLines);
  else print(command, await (await import('../../library/past.ts')).pastTree(at, { recordedOn }), treeLines);
}

export function addTree(program: Command): void {
  const command = program.command('tree').description('running sessions, each under its starter');
  for (const option of [...treeOptions(), jsonOption()]) command.addOption(option);
  addPastOptions(command).action(() => showTree(command));
}
