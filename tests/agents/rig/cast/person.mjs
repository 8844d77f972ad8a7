import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { shell } from '../shell.mjs';
import { Starter } from './starter.mjs';

class Person extends Starter {
  async run(line, how) {
    const child = spawn('/bin/bash', ['-c', line], { ...shell, stdio: 'ignore', detached: true });
    if (how !== 'attached' && how !== 'foreground') await once(child, 'exit');
  }
}

export const person = new Person();
