import type { DoctorDocument } from '../../contract/types.ts';
import type { Line } from '../terminal/line.ts';
import { sentences } from './fields.ts';
import { age, listed, plural } from './units.ts';
import { viewOf } from './view.ts';

export function doctorLines(report: DoctorDocument, now: number, width: number): Line[] {
  const view = viewOf([], now, width);
  const row = (label: string, ...texts: string[]): Line[] =>
    sentences(label, texts.length > 0 ? texts : ['none'], view);
  const { readable, wiped, hidden } = report.environments;
  const { installed, last_record: last } = report.recording;
  const homes = report.agent_homes.map(({ harness, path, versions }) =>
    [harness, versions.join(', '), 'in', path].filter(Boolean).join(' '),
  );
  const journals = report.journals.map(
    ({ path, lines, unrecognised }) =>
      `${path}: ${listed(plural(lines, 'line'), unrecognised && `${unrecognised} unrecognised`)}`,
  );
  const crontab = installed === null ? 'crontab unreadable' : installed ? 'installed' : 'not installed';
  return [
    [{ text: `whostarted ${report.version}`, style: 'bold' }, `  Node ${report.node}, ${report.system}`],
    ...row('adapter', report.adapter ?? 'none works'),
    ...row(
      'processes',
      listed(plural(readable, 'readable environment'), wiped && `${wiped} wiped`, hidden && `${hidden} hidden`),
    ),
    ...row('agents', ...homes),
    ...row('journals', ...journals),
    ...row('hooks', ...report.hooks.map(({ harness, installed }) => `${harness}: ${installed ? '' : 'not '}installed`)),
    ...row('recording', listed(crontab, last ? `last record ${age(last, now)} ago` : 'no record yet')),
    [],
    report.problems.length > 0
      ? [{ text: plural(report.problems.length, 'problem'), style: 'yellow' }]
      : [{ text: 'No problems.', style: 'green' }],
    ...report.problems.flatMap(({ problem, fix }) => [...row('problem', problem), ...row('fix', fix)]),
  ];
}
