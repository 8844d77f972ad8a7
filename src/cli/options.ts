import { Option } from 'commander';

export const jsonOption = (): Option => new Option('--json', 'print JSON');

export const pidsOption = (description: string): Option => new Option('--pids', description).conflicts('json');
