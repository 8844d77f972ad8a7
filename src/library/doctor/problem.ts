import type { DoctorDocument } from '../../contract/types.ts';

export type Problem = DoctorDocument['problems'][number];

/** What one part of the examination adds to the report. */
export type Checked<K extends keyof DoctorDocument> = Pick<DoctorDocument, K | 'problems'>;

export const problemIf = (isSo: unknown, problem: string, fix: string): Problem[] => (isSo ? [{ problem, fix }] : []);
