// Who started a session. Recorded facts beat inference, and inference beats memory unless the session was resumed.
import { type Address, partsOf } from '../contract/address.ts';
import { weakness } from '../contract/sources.ts';
import type { Launch } from '../lineage/launches/launch.ts';
import type { Host, Origin } from '../lineage/reader.ts';
import { memoize } from '../proc/memoize.ts';
import { wordsOf } from '../proc/program.ts';
import { appearIn, byCalls, isOpenAt, shown } from './calls.ts';
import type { Facts } from './facts.ts';
import { type Finding, fromMemory, overruling, startedBy, unknown, unused, withEvidence } from './finding.ts';
import type { Inference } from './inference.ts';
import { launchesOf, paneLaunch } from './launches.ts';
import { hostsOf, rootOf } from './rules/1-proven-host.ts';
import { hasResumed, latestResume } from './rules/6-resumes.ts';

export interface Beginnings {
  start: Finding;
  /** The latest resume, and the hosts that hold the session by a resume. */
  resume: Finding | null;
  resumers: Host[];
}

export class Lineage {
  private readonly facts: Facts;
  private readonly inference: Inference;
  private readonly leadsToARoot = new Set<Address>();

  constructor(facts: Facts, inference: Inference) {
    this.facts = facts;
    this.inference = inference;
  }

  /** Its start, less the weakest edge of a cycle: following parents always ends. */
  readonly parentOf = memoize((session: Address): Finding => {
    const { start } = this.beginningsOf(session);
    const cycle = this.cycleThrough(session);
    const weight = (one: Address): number => weakness(this.beginningsOf(one).start.source);
    const weakest = cycle.sort((a, b) => weight(b) - weight(a) || (a < b ? -1 : 1))[0];
    if (weakest !== session || !start.source) return start;
    const dropped = unused(start.source, start.starter, 'dropped: it is the weakest edge of a cycle in the records');
    return withEvidence(unknown(start.source, 'the records contradict each other'), [dropped]);
  });

  readonly beginningsOf = memoize((session: Address): Beginnings => {
    const { facts } = this;
    if (partsOf(session).machine)
      return { start: unknown('launch', 'it is on another machine'), resume: null, resumers: [] };
    const hosts = facts.record(session).kind === 'session' ? hostsOf(facts, session) : [];
    const launches = [
      ...launchesOf(facts, session),
      ...hosts.flatMap((host) => this.launchByPane(host, session) ?? []),
    ];
    launches.sort((a, b) => a.at - b.at);
    const resumers = hosts.filter((host) => hasResumed(facts, host, session, launches));
    const resumer = resumers.toSorted((a, b) => a.process.startedAt - b.process.startedAt).at(-1);
    const original = hosts.find((host) => !resumers.includes(host));
    const resume =
      fromLaunch(latestResume(facts, session, launches, resumer)) ?? (resumer && this.ofHost(resumer, session));
    return { start: this.start(session, launches, original, resumer), resume: resume ?? null, resumers };
  });

  private start(session: Address, launches: Launch[], original?: Host, resumer?: Host): Finding {
    const { origin } = this.facts.record(session);
    const inferred = original && origin !== 'lost' ? this.inference.of(original.process) : null;
    // For a resumed session, the agent's record of this run is about the resume.
    const own = origin && origin !== 'lost' && !resumer ? this.fromOrigin(origin) : null;
    const launched = fromLaunch(launches.find(({ kind }) => kind === 'start'));
    const [recorded] = [own, launched].filter((one) => one !== null).sort(byStrength);
    if (recorded && inferred) {
      const call = recorded.call ?? (recorded.starter === inferred.starter ? inferred.call : null);
      return overruling({ ...recorded, call }, inferred);
    }
    if (recorded || inferred?.starter) return recorded ?? (inferred as Finding);

    const remembered = this.facts.rememberedSession(session);
    if (remembered && (remembered.starter || inferred?.verdict !== 'none')) return fromMemory(remembered);
    if (origin === 'lost') return unknown('rollout', 'the record that would name its parent cannot be read');
    return (
      inferred ?? unknown('history', `nothing kept its first starter before it ${resumer ? 'was resumed' : 'ended'}`)
    );
  }

  private ofHost(host: Host, session: Address): Finding {
    const { origin } = this.facts.record(session);
    return origin && origin !== 'lost' ? this.fromOrigin(origin) : this.inference.of(host.process);
  }

  private launchByPane(host: Host, session: Address): Launch | null {
    return paneLaunch(this.facts, host, session, () => this.inference.of(host.process).starter);
  }

  /** An agent records only launchers of its own kind, and only by session. The call that asked for it can tell more. */
  private fromOrigin({ parent, source, detail, callId, request }: Origin): Finding {
    const { facts } = this;
    const recorded = {
      ...startedBy(parent, source, detail),
      call: callId ? { id: callId, command: null, at: null } : null,
    };
    if (!request) return recorded;
    const words = wordsOf(request.args.join(' '));
    const calls = [
      ...new Set([...(parent ? (facts.calls(parent, request.at) ?? []) : []), ...facts.openSessionCalls(request.at)]),
    ];
    const fitting = calls.filter(
      (call) => isOpenAt(facts, call, { startedAt: request.at }) && appearIn(words, call.words),
    );
    const latest = fitting.toSorted((a, b) => a.at - b.at).at(-1);
    if (!latest) return recorded;
    if (rootOf(facts, latest.session) === parent) return { ...recorded, starter: latest.session, call: shown(latest) };
    return overruling(byCalls(fitting.filter(({ session }) => rootOf(facts, session) !== parent)), recorded);
  }

  private cycleThrough(session: Address): Address[] {
    const path = new Set<Address>();
    let at: Address | null = session;
    for (; at && !path.has(at) && !this.leadsToARoot.has(at); at = this.beginningsOf(at).start.starter) path.add(at);
    if (at && path.has(at)) return at === session ? [...path] : [];
    for (const passed of path) this.leadsToARoot.add(passed);
    return [];
  }
}

/** A record that names no session says less than one that does, whatever its source. */
const byStrength = (a: Finding, b: Finding): number =>
  Number(a.source !== 'launch' && !a.starter) - Number(b.source !== 'launch' && !b.starter) ||
  weakness(a.source) - weakness(b.source);

function fromLaunch(launch: Launch | null | undefined): Finding | null {
  if (!launch || launch.by === undefined) return null;
  const who = launch.by ? 'that session' : 'no session';
  return startedBy(
    launch.by,
    'launch',
    `the launch journal says that ${who} ${launch.kind === 'start' ? 'started' : 'resumed'} it`,
  );
}
