import { lastTime, readAround, tail } from '../../untrusted/rows.ts';
import { EMPTY_RECORD, type Origin, type SessionRecord } from '../reader.ts';
import { codexAddress, createdAt } from './address.ts';
import { spawnCallId } from './events.ts';
import type { Head } from './head.ts';
import type { Thread, Threads } from './threads.ts';

export function threadRecord({ file, home }: Thread, head: Head, threads: Threads): SessionRecord {
  const { id, kind, root, parent, forkedFrom } = head;
  const common = {
    ...EMPTY_RECORD,
    title: threads.titleOf(id, home),
    cwd: head.cwd,
    startedAt: head.startedAt,
    lastActiveAt: lastTime(tail(file)),
  };
  if (kind === 'root') {
    return { ...common, continues: forkedFrom && codexAddress(forkedFrom), resumeCommand: `codex resume ${id}` };
  }
  const top = root ?? (head.depth === 1 ? parent : null);
  return {
    ...common,
    kind: 'subagent',
    root: top && top !== id ? codexAddress(top) : null,
    origin: parent ? originOf(head, parent, threads.find(parent)) : 'lost',
    title: common.title ?? (kind === 'spawn' ? null : kind),
    agentPath: head.agentPath,
    depth: head.depth,
  };
}

function originOf(child: Head, parentId: string, parent: Thread | null): Origin {
  const { head, file } = parent ?? {};
  const callId =
    head && file ? readAround(file, (bytes) => spawnCallId(bytes, head, child))(child.startedAt ?? 0) : null;
  return {
    parent: codexAddress(parentId),
    source: 'rollout',
    detail: 'its rollout names that thread as its parent',
    callId,
  };
}

/** With no rollout to read, only a mark can show a subagent: its `root` is then another thread. */
export function unrecordedThread(id: string, root: string | null, mayBeSubagent: boolean): SessionRecord {
  const common = { ...EMPTY_RECORD, startedAt: createdAt(id) };
  if (root && root !== id)
    return { ...common, kind: 'subagent', root: codexAddress(root), origin: 'lost', depth: null };
  return mayBeSubagent && !root ? { ...common, origin: 'lost', depth: null } : common;
}
