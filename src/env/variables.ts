import { AGENTS } from './agents.ts';

/** The allow-listed part of an environment. */
export type Variables = Readonly<Record<string, string | undefined>>;

/** Only a readable environment can show that a mark is absent. */
export type Environment =
  | { state: 'readable'; variables: Variables; isLarge?: true }
  | { state: 'wiped' | 'hidden' | 'gone'; variables?: undefined; isLarge?: undefined };

export const PANE = 'SUPERCODE_TEAMS_PANE';

/** Set by a multiplexer or terminal in each window, so they show that a mark has passed through one. */
export const TERMINAL_VARIABLES: readonly string[] = ['TMUX', 'STY', 'ZELLIJ_SESSION_NAME', 'TERM_PROGRAM'];

export const ALLOW_LIST: readonly string[] = [
  'HOME',
  PANE,
  ...TERMINAL_VARIABLES,
  ...AGENTS.flatMap(({ sessionId, marker, companions = [] }) => [
    sessionId,
    ...(marker?.split('=', 1) ?? []),
    ...companions,
  ]),
];

const VALUE_LIMIT = 4096;
const ALLOWED_ENTRY = new RegExp(`(?:^|\0)(${ALLOW_LIST.join('|')})=([^\0]{0,${VALUE_LIMIT}})`, 'g');

/**
 * Picks the allow-listed variables from NUL-separated `NAME=value` entries. Every adapter's environments pass through here.
 * As for `getenv`, the first of two entries wins. An empty value counts as unset.
 */
export function allowListed(entries: string): Variables {
  const variables: Record<string, string | undefined> = {};
  for (let match = ALLOWED_ENTRY.exec(entries); match; match = ALLOWED_ENTRY.exec(entries)) {
    const [name = '', value] = [match[1], match[2]];
    // A copy, since a slice would keep the whole environment in memory.
    if (!(name in variables)) variables[name] = value ? ` ${value}`.slice(1) : undefined;
  }
  return variables;
}

/** A login's environment is about this long or longer. One that was made from nothing, as by `env -i`, is not. */
const LARGE = 2048;

export function readable(entries: string): Environment {
  const variables = allowListed(entries);
  return entries.length < LARGE ? { state: 'readable', variables } : { state: 'readable', variables, isLarge: true };
}
