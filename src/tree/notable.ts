import type { Process } from '../proc/process.ts';
import type { Resolver } from './resolver.ts';

/**
 * The processes for which the verdict may be anything but `none`, by pid. Most of a machine's have a whole login
 * environment with no mark and nothing of note above them, and a scan that resolved those would take twice as long.
 */
export function notableProcesses(resolver: Resolver): Process[] {
  const { facts, places } = resolver;
  const hosts = new Set(facts.hosts().map(({ process }) => process));
  const startsForOthers = (process: Process): boolean =>
    hosts.has(process) || (places.serverAt(process)?.kind ?? 'terminal') !== 'terminal';
  const isNotable = (one: Process): boolean =>
    !facts.hasPlainEnvironment(one) || startsForOthers(one) || facts.rememberedProcess(one) !== null;
  const notable = new Set(facts.processes().filter(isNotable));
  for (const process of notable) {
    const { starter, claim } = resolver.finding(process);
    const above = places.of(process).boundary;
    if (starter || claim || startsForOthers(process) || (above && startsForOthers(above.process))) {
      for (const child of facts.children(process)) notable.add(child);
    }
  }
  return [...notable].sort((a, b) => a.pid - b.pid);
}
