/**
 * Computes a value from the one above it, and keeps both. It loops, since a chain can be thousands deep.
 * In a cycle, the node that closes it has nothing above it.
 */
export function topDown<K, V>(
  known: Map<K, V>,
  node: K,
  above: (node: K) => K | null,
  compute: (node: K, above: V | undefined) => V,
): V {
  let value = known.get(node);
  if (value !== undefined) return value;
  const pending = new Set<K>();
  for (let at: K | null = node; at !== null && !pending.has(at); at = above(at)) {
    value = known.get(at);
    if (value !== undefined) break;
    pending.add(at);
  }
  for (const at of [...pending].reverse()) {
    value = compute(at, value);
    known.set(at, value);
  }
  return value as V;
}
