/** Strongest first. */
export const SOURCES = ['rollout', 'harness', 'launch', 'hook', 'ancestry', 'environment', 'call', 'history'] as const;

/** Lower is stronger. No source at all is the weakest. */
export const weakness = (source: (typeof SOURCES)[number] | null): number =>
  source ? SOURCES.indexOf(source) : SOURCES.length;
