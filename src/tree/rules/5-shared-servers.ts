// Rule 5. Shared servers end the walk: they pass their first starter's marks to all their clients.
import { TERMINAL_VARIABLES } from '../../env/variables.ts';
import type { Claim } from '../../lineage/reader.ts';
import type { Process } from '../../proc/process.ts';
import { wordsOf } from '../../proc/program.ts';
import { appearIn, callOf, isOpenAt } from '../calls.ts';
import type { Facts } from '../facts.ts';
import { type Finding, noSession, unknown, used } from '../finding.ts';
import type { Server } from '../servers.ts';
import { setterOf } from './1-proven-host.ts';
import { carries } from './3-introduced-marks.ts';

/** A server starts its first job at once. The same command in a later window is someone else's. */
const FIRST_JOB_MS = 2000;

/** The job that a multiplexer was started with has that multiplexer's starter. */
export function asFirstJob(facts: Facts, process: Process, server: Process, serverFinding: Finding): Finding | null {
  if (process.ppid !== server.pid || process.startedAt - server.startedAt > FIRST_JOB_MS) return null;
  const serverWords = wordsOf(facts.args(server).join(' '));
  const isNamed = (job: Process): boolean => appearIn(facts.typedWords(job), serverWords);
  const isEarlier = (job: Process): boolean => (job.startedAt - process.startedAt || job.pid - process.pid) < 0;
  if (!isNamed(process) || facts.children(server).some((job) => isEarlier(job) && isNamed(job))) return null;
  const detail = `it is the job that ${server.name} (pid ${server.pid}) was started with`;
  const evidence = [used(serverFinding.source ?? 'ancestry', serverFinding.starter, detail), ...serverFinding.evidence];
  return { ...serverFinding, evidence };
}

/** What is left to say of a process under a server, when no mark of its own and no call explains it. */
export function underServer(facts: Facts, process: Process, { kind, label }: Server, serverFinding: Finding): Finding {
  if (kind === 'daemon') return unknown('ancestry', `it runs in ${label}, whose marks say nothing of any one client`);
  // A session may have asked for it from a script, which no call's text would show.
  const { starter } = serverFinding;
  const mayHaveAsked =
    starter && (facts.calls(starter, process.startedAt)?.some((call) => isOpenAt(facts, call, process)) ?? true);
  const others = kind === 'multiplexer' ? facts.openSessionCalls(process.startedAt) : [];
  const askers = others.filter((call) => isOpenAt(facts, call, process) && call.words.includes(label));
  const candidates = [...new Set([...(mayHaveAsked ? [starter] : []), ...askers.map(({ session }) => session)])];
  return candidates.length > 0
    ? unknown('ancestry', `it runs under ${label}, which serves many clients, and no call fits it`, candidates)
    : noSession('ancestry', `it runs under ${label}, and nothing names a session`);
}

/**
 * Whether a detached process got a mark through a server's window, where anyone may have typed the command.
 * It then names a terminal other than its supposed starter's.
 */
export function cameThroughServer(facts: Facts, claim: Claim, process: Process): boolean {
  const variables = facts.environment(process).variables ?? {};
  const windows = TERMINAL_VARIABLES.filter((name) => variables[name]);
  if (windows.length === 0) return false;

  // TMUX is `socket,pid,index`, and STY is `pid.name`.
  const pids = [variables.TMUX?.split(',').at(-2), variables.STY?.split('.')[0]].filter(Boolean).map(Number);
  const servers = pids.map((pid) => facts.process(pid)).filter((one) => one && one.startedAt <= process.startedAt);
  const setter = setterOf(facts, claim, process);
  const own = setter && facts.environment(setter).variables;
  const isSuspect = own
    ? windows.some((name) => own[name] !== variables[name])
    : servers.length < pids.length ||
      windows.includes('ZELLIJ_SESSION_NAME') ||
      servers.some((server) => server && server !== process && carries(facts.claims(server), claim));
  return isSuspect && !(claim.address && callOf(facts, process, claim.address));
}
