// The payloads that real runs gave, and what those runs were told to do.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const FIXTURES = join(import.meta.dirname, '../../../fixtures');

/** It has the rollouts of `depth2` alone. */
export const CAPTURED_HOME = `${FIXTURES}/codex/hooks`;

const linesOf = (path: string): string[] => readFileSync(path, 'utf8').trim().split('\n');

export const claudePayloads = (): string[] => linesOf(`${FIXTURES}/claude-code/hooks/payloads.jsonl`);

export const codexPayloads = (name: string, home: string): string[] =>
  linesOf(`${CAPTURED_HOME}/${name}.ndjson`).map((line) => line.replaceAll('/home/dev/.codex', home));

type Row = [thread: string, parent: string, depth: number, call: string];

/** Ids are cut to this length, which tells them apart. */
export const short = (id: string | null | undefined): string | undefined => id?.replace('codex:', '').slice(0, 13);

/** Each family, oldest first. The first row's parent is the root. */
export const FAMILIES: Record<string, Row[]> = {
  depth2: [
    ['01a2d5de-b694', '01a2d5de-b53b', 1, 'call_root_1'],
    ['01a2d5de-b7cb', '01a2d5de-b694', 2, 'call_worker_1'],
  ],
  ephemeral: [['01a2d5de-be15', '01a2d5de-bd73', 1, 'call_eph_0']],
  'followup-interrupt-nested': [
    ['01a2d5da-de2d', '01a2d5da-d575', 1, 'call_root_5'],
    ['01a2d5da-deeb', '01a2d5da-d575', 1, 'call_root_6'],
    ['01a2d5da-e310', '01a2d5da-de2d', 2, 'call_worker_2'],
  ],
  'v1-subagent': [['01a2d5de-bb25', '01a2d5de-ba5c', 1, 'exec-a7407925-fed2-4c15-9c0b-ef608a11a336']],
};

/** A capture, the home that its payloads point into, and the source that this gives. */
export const REPLAYS: [name: string, source: 'rollout' | 'hook', home: string][] = [
  ['depth2', 'rollout', CAPTURED_HOME],
  ...Object.keys(FAMILIES).map((name): [string, 'hook', string] => [name, 'hook', `${CAPTURED_HOME}/absent`]),
];
