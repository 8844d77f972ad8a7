// Who started a process, from where it stands and what it carries. Nothing here looks at a session's recorded parent.

import type { Process } from '../proc/process.ts';
import { attributeByCall, withCall } from './calls.ts';
import { carries } from './claims.ts';
import type { Facts } from './facts.ts';
import { type Finding, fromMemory, withEvidence } from './finding.ts';
import { paneOf } from './launches.ts';
import { byMarks, weighMarks } from './marks.ts';
import type { Places } from './place.ts';
import { nearestClaims } from './rules/7-missing-marks.ts';
import { topDown } from './top-down.ts';
import { withoutMarks } from './unmarked.ts';

export class Inference {
  readonly facts: Facts;
  readonly places: Places;
  private readonly known = new Map<Process, Finding>();

  constructor(facts: Facts, places: Places) {
    this.facts = facts;
    this.places = places;
  }

  of(process: Process): Finding {
    return topDown(this.known, process, this.places.parentInTree, this.infer);
  }

  /** `above` is what was found for its parent, if that is in the same tree. */
  private readonly infer = (process: Process, above: Finding | undefined): Finding => {
    const { facts, places } = this;
    if (above && (above.starter || above.claim) && this.followsParent(process)) return this.inherit(process, above);

    const marks = weighMarks(facts, places, process);
    const live =
      marks.counting.length > 0
        ? byMarks(facts, process, marks, places.of(process))
        : withoutMarks(this, process, above, marks.doubtful);
    const finding = this.remembered(process, live) ?? withCall(facts, process, live);
    return { ...withEvidence(finding, marks.evidence), top: process };
  };

  /** It adds no mark to its parent's, and its parent is not a shell in a window where anyone may type. */
  private followsParent(process: Process): boolean {
    const { facts } = this;
    const { parentInTree: parent, boundary, isAdopted } = this.places.of(process);
    if (!parent) return false;
    if (boundary?.server && !boundary.host && !isAdopted && facts.typedWords(parent).length === 0) return false;
    const pane = paneOf(facts, process);
    if (pane && pane !== paneOf(facts, parent)) return false;
    const own = facts.claims(process);
    const parents = (own.length > 0 && nearestClaims(facts, parent, this.places.parentInTree)) || [];
    return own.every((claim) => carries(parents, claim));
  }

  private inherit(process: Process, above: Finding): Finding {
    const { facts } = this;
    const remembered = this.remembered(process, above);
    if (remembered) return { ...remembered, top: process };
    if (process.sid !== process.pid) return above;
    // One that leads its own session may have been adopted unnoticed, and come from another call.
    const byCall = facts.claims(process).length === 0 ? attributeByCall(facts, process) : null;
    return byCall && byCall.starter !== above.starter ? { ...byCall, top: process } : withCall(facts, process, above);
  }

  private remembered(process: Process, live: Finding): Finding | null {
    const remembered = live.starter ? null : this.facts.rememberedProcess(process);
    return remembered && fromMemory(remembered);
  }
}
