// Runs every check beside a scene, and exits 0 only if all are right. `--json` prints each check's faults.
import { wrong } from './faults.mjs';
import { agreement, safeToKill } from './orphans.mjs';
import { score } from './score.mjs';

const checks = {
  score,
  agreement,
  pids: safeToKill,
  ps: () => score({ core: true, env: { WHOSTARTED_PLATFORM: 'ps' } }),
};

function outcomeOf(check) {
  let cases;
  try {
    cases = check();
  } catch (error) {
    cases = [{ name: 'the product', faults: wrong(error.message) }];
  }
  return {
    cases: cases.length,
    right: cases.filter(({ faults }) => faults.length === 0).length,
    faults: cases.flatMap(({ name, faults }) => faults.map(({ grade, text }) => `${grade} ${name}: ${text}`)),
  };
}

const outcomes = Object.entries(checks).map(([name, check]) => [name, outcomeOf(check)]);
if (process.argv.includes('--json')) {
  console.log(JSON.stringify(Object.fromEntries(outcomes)));
} else {
  for (const [name, { cases, right, faults }] of outcomes) {
    console.log([`${name}: ${right} of ${cases} right`, ...faults].join('\n  '));
  }
}
process.exitCode = outcomes.some(([, { faults }]) => faults.length > 0) ? 1 : 0;
