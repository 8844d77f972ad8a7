// What can be said of a process that has no mark which counts, and no attributed parent.
import type { Claim } from '../lineage/reader.ts';
import type { Process } from '../proc/process.ts';
import { attributeByCall } from './calls.ts';
import { type Finding, noSession, unknown } from './finding.ts';
import type { Inference } from './inference.ts';
import { sessionOfHost } from './rules/1-proven-host.ts';
import { asFirstJob, underServer } from './rules/5-shared-servers.ts';
import { isSandboxed, unreadable } from './rules/7-missing-marks.ts';

const NOTHING_NAMES_ONE = noSession('environment', 'no session runs above it, and no variable names one');

/** `doubtful` are its marks that came through a server which is no longer above it. */
export function withoutMarks(
  inference: Inference,
  process: Process,
  above: Finding | undefined,
  [doubtful]: readonly Claim[],
): Finding {
  const { facts, places } = inference;
  const { boundary, isAdopted } = places.of(process);
  const attachedTo = isAdopted ? null : boundary;

  const byHost = attachedTo?.host && !attachedTo.server ? sessionOfHost(facts, attachedTo.host, process) : null;
  if (byHost?.starter) return byHost;

  const server = attachedTo?.server && {
    ...attachedTo.server,
    ...attachedTo,
    finding: inference.of(attachedTo.process),
  };
  const firstJob = server && asFirstJob(facts, process, server);
  if (firstJob) return firstJob;

  // A call starts a job, and a job's first process leads a group or is the top of its tree.
  const isJob = !above || process.pgid === process.pid;
  const mayBeCalled = server
    ? server.kind !== 'terminal' && facts.typedWords(process).length > 0
    : !facts.environment(process).isPlain;
  const explained =
    (isJob && mayBeCalled ? attributeByCall(facts, process) : null) ?? byHost ?? unreadable(facts, process);
  if (explained) return explained;
  if (doubtful) return { ...unknown('environment', 'its only marks prove nothing'), claim: doubtful };
  if (above && (above.candidates.length > 0 || (above.verdict === 'none' && !isJob))) return above;
  return server ? underServer(facts, process, server) : detached(inference, process);
}

function detached(inference: Inference, process: Process): Finding {
  const { facts, places } = inference;
  const { boundary } = places.of(process);
  if (boundary?.host) {
    const detail = `it was adopted below pid ${boundary.process.pid}, so a session nested there may have started it`;
    return unknown('ancestry', detail, boundary.host.sessions);
  }
  const init = facts.process(1);
  if (!init || init === process || !isSandboxed(facts)) return NOTHING_NAMES_ONE;
  const sandbox = inference.of(init);
  return sandbox.starter ? sandbox : unknown('ancestry', 'it is in a sandbox, whose starter cannot be seen');
}
