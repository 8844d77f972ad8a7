import type { Question } from '../question.ts';
import { type Checked, problemIf } from './problem.ts';

const VERSION = /^\d+\.\d+\.\d+(?:[-+][\w.-]{1,30})?$/;
/** The oldest Claude Code that is known to give its commands a session id. */
const OLDEST_CLAUDE = '2.1.140';

const compareVersions = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

export function checkAgents({ agents, resolver }: Question): Checked<'agent_homes'> {
  // Finding every host also finds every home.
  resolver.facts.hosts();
  const homes = agents.flatMap((agent) =>
    (agent.versionsByHome?.() ?? [])
      .filter(({ home }) => home.exists())
      .map(({ home, versions }) => ({
        harness: agent.harness,
        path: home.path,
        versions: [...new Set(versions)].filter((version) => VERSION.test(version)).sort(compareVersions),
      })),
  );
  const tooOld = homes
    .flatMap(({ harness, versions }) => (harness === 'claude-code' ? versions : []))
    .find((version) => compareVersions(version, OLDEST_CLAUDE) < 0);
  return {
    agent_homes: homes,
    problems: [
      ...problemIf(
        homes.length === 0,
        'no home of Claude Code or Codex was found',
        'if you keep one elsewhere, set CLAUDE_CONFIG_DIR or CODEX_HOME',
      ),
      ...problemIf(
        tooOld,
        `Claude Code ${tooOld} may give its commands no session id, so its orphans may not be traced`,
        `update it to ${OLDEST_CLAUDE} or later`,
      ),
    ],
  };
}
