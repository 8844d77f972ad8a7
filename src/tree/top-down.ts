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
  const parent = above(node);
  // Most often the one above is known, and a scan gets here thousands of times.
  const pending = parent === null || known.has(parent) ? [node] : unknownFrom(known, node, above);
  const highest = pending.length === 1 ? parent : above(pending.at(-1) as K);
  value = highest === null ? undefined : known.get(highest);
  for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
    value = compute(at, value);
    known.set(at, value);
  }
  return value as V;
}

function unknownFrom<K>(known: Map<K, unknown>, node: K, above: (node: K) => K | null): K[] {
  const path = new Set<K>();
  for (let at: K | null = node; at !== null && !known.has(at) && !path.has(at); at = above(at)) path.add(at);
  return [...path];
}
