import fc from 'fast-check';

/** Checks a property on the same inputs at every run. */
export const forAll = <T>(values: fc.Arbitrary<T>, check: (value: T) => unknown, numRuns = 300): void =>
  fc.assert(
    fc.property(values, (value) => void check(value)),
    { seed: 20270102, numRuns },
  );

export const anyText = fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' }));
