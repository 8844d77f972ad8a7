// Who started a process, from where it stands and what it carries. Nothing here looks at a session's recorded parent.
import { PANE } from '../env/variables.ts';
import type { Claim } from '../lineage/reader.ts';
import type { Process } from '../proc/process.ts';
import { attributeByCall, callOf, shown } from './calls.ts';
import type { Facts } from './facts.ts';
import { type Finding, fromMemory, noSession, unknown, unused, used, withEvidence } from './finding.ts';
import { weighMarks } from './marks.ts';
import type { Place, Places } from './place.ts';
import { rootOf, sessionOfHost } from './rules/1-proven-host.ts';
import { carries, followMark } from './rules/3-introduced-marks.ts';
import { innermost } from './rules/4-innermost.ts';
import { asFirstJob, underServer } from './rules/5-shared-servers.ts';
import { isSandboxed, unreadable } from './rules/7-missing-marks.ts';
import { topDown } from './top-down.ts';

export class Inference {
  private readonly facts: Facts;
  private readonly places: Places;
  private readonly known = new Map<Process, Finding>();

  constructor(facts: Facts, places: Places) {
    this.facts = facts;
    this.places = places;
  }

  of(process: Process): Finding {
    const parentInTree = (one: Process): Process | null => this.places.of(one).parentInTree;
    return topDown(this.known, process, parentInTree, (one, above) => this.infer(one, above));
  }

  /** `above` is what was found for its parent, if that is in the same tree. */
  private infer(process: Process, above: Finding | undefined): Finding {
    const { facts } = this;
    const place = this.places.of(process);
    const isExplained = above && (above.starter || above.claim || above.candidates.length > 0);
    if (isExplained && place.parentInTree && this.addsNoMark(process, place.parentInTree))
      return this.inherit(process, above);

    const { counting, doubtful, evidence } = weighMarks(facts, this.places, process);
    const live =
      counting.length > 0 ? this.byMarks(process, counting, place) : this.withoutMarks(process, place, above, doubtful);
    const remembered = live.starter ? null : facts.rememberedProcess(process);
    const finding = remembered ? fromMemory(remembered) : this.withCall(process, live);
    return { ...withEvidence(finding, evidence), top: process };
  }

  private addsNoMark(process: Process, parent: Process): boolean {
    const { facts } = this;
    const pane = facts.environment(process).variables?.[PANE];
    if (pane && pane !== facts.environment(parent).variables?.[PANE]) return false;
    const [own, parents] = [facts.claims(process), facts.claims(parent)];
    return own.every((claim) => parents.some((other) => carries([other], claim) && other.callId === claim.callId));
  }

  /** One that leads its own session may have been adopted unnoticed, or come from a call of its own. */
  private inherit(process: Process, above: Finding): Finding {
    const { facts } = this;
    const remembered = above.starter ? null : facts.rememberedProcess(process);
    if (remembered) return { ...fromMemory(remembered), top: process };
    if (process.sid !== process.pid) return above;
    const byCall = facts.claims(process).length === 0 ? attributeByCall(facts, process) : null;
    return byCall && byCall.starter !== above.starter ? { ...byCall, top: process } : this.withCall(process, above);
  }

  private byMarks(process: Process, claims: readonly Claim[], place: Place): Finding {
    const claim = claims.length === 1 ? claims[0] : innermost(this.facts, claims, process);
    const others = claims.filter((other) => other !== claim);
    if (!claim) {
      const detail = `${claims.map(({ variable }) => variable).join(' and ')} name different sessions, and nothing says which is nearer`;
      return {
        ...unknown(
          'environment',
          detail,
          claims.flatMap(({ address }) => address ?? []),
        ),
        claim: claims[0],
      };
    }
    // An agent that gives no id is still known by the host that it runs under.
    const { host } = place.boundary ?? {};
    const isOwnHost = !claim.id && host?.harness === claim.harness && !place.isAdopted;
    const finding = isOwnHost ? sessionOfHost(this.facts, host, process) : followMark(this.facts, claim, place);
    const outer = others.map(({ address, variable }) =>
      unused('environment', address, `${variable} names a session further out`),
    );
    return withEvidence(finding, outer);
  }

  private withoutMarks(
    process: Process,
    place: Place,
    above: Finding | undefined,
    doubtful: readonly Claim[],
  ): Finding {
    const { facts } = this;
    const { boundary, isAdopted } = place;
    const attachedTo = isAdopted ? null : boundary;
    const direct = attachedTo?.host && !attachedTo.server ? sessionOfHost(facts, attachedTo.host, process) : null;
    if (direct?.starter) return direct;

    const serverFinding = attachedTo?.server && this.of(attachedTo.process);
    const firstJob =
      attachedTo?.server?.kind === 'multiplexer' &&
      serverFinding &&
      asFirstJob(facts, process, attachedTo.process, serverFinding);
    if (firstJob && firstJob.verdict !== 'none') return firstJob;

    // A call starts a job, and a job's first process leads a group or has lost its parent.
    const mayBeAJob = (!above || process.pgid === process.pid) && attachedTo?.server?.kind !== 'terminal';
    const explained = (mayBeAJob && attributeByCall(facts, process)) || direct || unreadable(facts, process);
    if (explained) return explained;
    if (doubtful[0]) return { ...unknown('environment', 'its only marks prove nothing'), claim: doubtful[0] };
    if (above?.verdict === 'none' && !mayBeAJob) return above;
    if (attachedTo?.server && serverFinding) return underServer(facts, process, attachedTo.server, serverFinding);
    return this.leftOver(process, place);
  }

  private leftOver(process: Process, { boundary }: Place): Finding {
    const { facts } = this;
    if (boundary?.host) {
      const detail = `it was adopted below pid ${boundary.process.pid}, so a session nested there may have started it`;
      return unknown('ancestry', detail, boundary.host.sessions);
    }
    const init = facts.process(1);
    if (init && init !== process && isSandboxed(facts)) {
      const inside = this.of(init);
      return inside.starter ? inside : unknown('ancestry', 'it is in a sandbox, whose starter cannot be seen');
    }
    return noSession('environment', 'no session runs above it, and no variable names one');
  }

  /** The call also picks the subagent, where subagents share their session's mark. */
  private withCall(process: Process, finding: Finding): Finding {
    const { starter, claim, source } = finding;
    if (!starter || source === 'call') return finding;
    const calls = claim?.callId ? this.facts.calls(starter, process.startedAt) : null;
    const call = calls?.find(({ id }) => id === claim?.callId) ?? callOf(this.facts, process, starter);
    const described = call && shown(call);
    if (claim?.callId)
      return { ...finding, call: { command: null, at: null, ...finding.call, ...described, id: claim.callId } };
    if (!call) return finding;
    const isSubagent = call.session !== starter && rootOf(this.facts, call.session) === rootOf(this.facts, starter);
    const evidence = isSubagent
      ? [used('call', call.session, 'the tool call that fits it is in the transcript of that subagent')]
      : [];
    return withEvidence({ ...finding, starter: call.session, call: described }, evidence);
  }
}
