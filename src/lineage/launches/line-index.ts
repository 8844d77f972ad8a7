const BUCKETS = 1 << 16;

/** FNV-1a. */
function bucketOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return hash >>> 16;
}

/** Finds lines by a name in them. It keeps no text, which would take ten times the room, so it also gives a few other lines. */
export class LineIndex {
  /** For each bucket, where its latest entry ends. */
  private readonly ends = new Int32Array(BUCKETS);
  /** In pairs: a line's offset, and where the bucket's entry before it ends. */
  private readonly entries: number[] = [];

  add(name: string, offset: number): void {
    const bucket = bucketOf(name);
    this.ends[bucket] = this.entries.push(offset, this.ends[bucket] ?? 0);
  }

  /** In the order of the file. */
  offsetsFor(name: string): number[] {
    const offsets = new Set<number>();
    for (let end = this.ends[bucketOf(name)]; end; end = this.entries[end - 1]) offsets.add(this.entries[end - 2] ?? 0);
    return [...offsets].reverse();
  }
}
