import type { Claim } from '../lineage/reader.ts';

/** Whether this very mark is among them: the same id, set on the same occasion as far as can be told. */
export const carries = (claims: readonly Claim[], { variable, value, stamp }: Claim): boolean =>
  claims.some(
    (one) => one.variable === variable && one.value === value && (!one.stamp || !stamp || one.stamp === stamp),
  );
