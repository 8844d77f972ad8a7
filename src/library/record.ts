import type { RecordDocument } from '../contract/types.ts';
import { appendLook } from '../history/journal/append.ts';
import { withFile } from '../history/journal/blocks.ts';
import type { Snapshot } from '../history/journal/format.ts';
import { readJournal } from '../history/journal/open.ts';
import { prune } from '../history/journal/prune.ts';
import { pack } from '../history/journal/snapshot.ts';
import { withLock } from '../history/lock.ts';
import { durationsOf, journalPath, placeOf, type RecordOptions } from './journal.ts';
import { treeOf } from './live-tree.ts';
import { orphansOf } from './orphans.ts';
import { openQuestion, openWholeQuestion, type Question } from './question.ts';
import { rememberAll } from './remember.ts';

/** Appends the tree if its shape has changed, else a heartbeat if one is due. */
export async function record(options: RecordOptions = {}): Promise<RecordDocument> {
  const { heartbeatMs, keepMs } = durationsOf(options);
  const journal = journalPath(options);
  const { settings, table } = await openQuestion(options);
  const { pidNamespace, ownPid } = table.source.view;
  // The namespace of someone else's table is not that of our pid.
  const scope = `${settings.machine}-${ownPid === process.pid ? pidNamespace : `elsewhere-${process.pid}`}`;

  // The look is taken under the lock too, or an older one could be written after a newer.
  return withLock(`${settings.home}/record.lock`, scope, async (renew) => {
    const question = await openWholeQuestion(options);
    const snapshot = snapshotOf(question);
    const look = { place: placeOf(question), time: Date.now(), heartbeatMs, snapshot };
    renew();
    const written = readJournal(journal, question.warn, (lines) => appendLook(lines, look));
    rememberAll(question);
    if (keepMs === null) return question.document({ written, journal });
    const pruned_bytes = withFile(journal, (file) => prune(file, look.time - keepMs, look.time, renew));
    return question.document({ written, journal, pruned_bytes });
  });
}

function snapshotOf(question: Question): Snapshot {
  const { resolver } = question;
  const orphans = orphansOf(question);
  const hosts = resolver.facts.hosts().map(({ process }) => resolver.answer(process));
  const named = [...hosts, ...orphans.unattributed].flatMap((answer) => [...answer.hosts, ...answer.candidates]);
  return pack({ tree: treeOf(question), orphans, hosts, named: named.map(resolver.session) });
}
