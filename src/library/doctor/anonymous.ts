import { redact } from '../../untrusted/redact.ts';

const ID = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g;
const USER_HOME = /(?<=[/\\](?:home|Users)[/\\])[^/\\\s]+/g;
/** Claude Code names a project's folder after its path. */
const PROJECT = /(?<=[/\\](?:projects|teams)[/\\])[^/\\\s]+/g;

/** Takes users, projects and session ids out of the paths in a text. */
export const anonymous = (text: string, home: string): string =>
  redact(
    (home.length > 1 ? text.replaceAll(`${home}/`, '~/') : text)
      .replace(USER_HOME, '<user>')
      .replace(PROJECT, '<name>')
      .replace(ID, '<id>'),
  );
