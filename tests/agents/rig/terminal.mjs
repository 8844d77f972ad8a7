// A terminal for an interactive agent. It is `script`, not tmux, so that no shared server comes in between.
import { execFileSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { at, read } from './folder.mjs';
import { quote } from './shell.mjs';
import { until } from './until.mjs';

const opened = [];

export const screens = () => opened.map((one) => `${one.name} last showed:\n${one.output().slice(-1500)}`);

// Programs draw gaps by moving the cursor, so text is compared without them.
const squeeze = (text) => text.replace(/\s/g, '');

export class Terminal {
  constructor(name) {
    this.name = name;
    this.keyboard = at(`${name}.keyboard`);
    execFileSync('mkfifo', [this.keyboard]);
    opened.push(this);
  }

  // The shell line that runs `line` in this terminal.
  around(line) {
    const sized = `stty cols 200 rows 50; exec ${line}`;
    return `script -qfc ${quote(sized)} ${at(`${this.name}.screen`)} <>${this.keyboard} >/dev/null`;
  }

  output() {
    return stripVTControlCharacters(read(`${this.name}.screen`));
  }

  shows(text, since = 0) {
    return until(`${this.name} to show ${text}`, () => squeeze(this.output().slice(since)).includes(squeeze(text)));
  }

  press(keys) {
    appendFileSync(this.keyboard, keys);
  }

  // Pasted, so that it is drawn in one piece. Enter must come apart from it, or it is taken for part of the text.
  async enter(line) {
    const since = this.output().length;
    this.press(`\x1b[200~${line}\x1b[201~`);
    await this.shows(line, since);
    this.press('\r');
  }
}
