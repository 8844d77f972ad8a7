import { expect, it } from 'vitest';
import { anonymous } from '../../../src/library/doctor/anonymous.ts';

it.each([
  ['/srv/ada/.claude', '~/.claude'],
  ['/Users/bob/.codex and /home/eve', '/Users/<user>/.codex and /home/<user>'],
  [String.raw`C:\Users\bob\.claude`, String.raw`C:\Users\<user>\.claude`],
  [
    '/srv/ada/.claude/projects/-srv-shop/7f3a9c21-0b1e-4c57-9a70-2f6d1c9e8b44.jsonl',
    '~/.claude/projects/<name>/<id>.jsonl',
  ],
])('%s becomes %s', (text, expected) => {
  expect(anonymous(text, '/srv/ada')).toBe(expected);
});
