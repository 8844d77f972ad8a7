import { AGENTS } from '../env/agents.ts';
import { ClaudeReader } from './claude/reader.ts';
import { CodexReader } from './codex/reader.ts';
import type { Context } from './homes.ts';
import { MarkerReader } from './markers/reader.ts';
import type { AgentReader } from './reader.ts';

export interface AgentHomes {
  claudeHome: string;
  codexHome: string;
}

export const createReaders = (context: Context, { claudeHome, codexHome }: AgentHomes): AgentReader[] => [
  new ClaudeReader(context, claudeHome),
  new CodexReader(context, codexHome),
  ...AGENTS.filter(({ programs }) => programs).map((agent) => new MarkerReader(context.table, agent)),
];
