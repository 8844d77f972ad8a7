const INTERPRETER = /^(?:node(?:js)?|bun|deno|python[\d.]*|ruby|perl|php|(?:ba|z|da|k)?sh|fish)$/i;
const SHELL = /^-?(?:(?:ba|z|da|k|tc)?sh|fish)$/;
/** What follows these is code, not a script. */
const INLINE_CODE = /^(?:-[a-z]*c|-[ep]|--eval|--print)$/;
const TAKES_A_VALUE = /^(?:-[rWXI]|--require|--import|--loader)$/;

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The arguments from the script on, when an interpreter runs one; else all of them. */
export function withoutInterpreter(args: readonly string[]): readonly string[] {
  if (!INTERPRETER.test(baseName(args[0] ?? ''))) return args;
  for (let index = 1; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (INLINE_CODE.test(arg)) break;
    if (TAKES_A_VALUE.test(arg)) index++;
    else if (!arg.startsWith('-')) return args.slice(index);
  }
  return args;
}

/** What a person would call it: the program, the script that it runs, and the first word of a title that it took. */
export function programNames(args: readonly string[]): string[] {
  const [program = ''] = args;
  const script = baseName(withoutInterpreter(args)[0] ?? '');
  const titleWord = program.startsWith('/') ? '' : baseName(program.split(/:? /, 1)[0] ?? '');
  return [baseName(program), script, script.replace(/\.(?:[cm]?[jt]s|py|rb|pl|sh)$/, ''), titleWord].filter(Boolean);
}

/** What a shell was given with `-c`. Empty for a shell that waits for a person, and null for any other program. */
export function shellScript(args: readonly string[]): string | null {
  if (!SHELL.test(baseName(args[0] ?? '')) || withoutInterpreter(args) !== args) return null;
  const option = args.findIndex((arg) => INLINE_CODE.test(arg));
  // All that follows, since `ps` does not show where an argument ends.
  return option < 0
    ? ''
    : args
        .slice(option + 1)
        .join(' ')
        .replace(/^(?:-\S+ )+/, '');
}

/** The words of a command, as they read both when typed and in a process's arguments: no quotes, no folders. */
export const wordsOf = (command: string): string[] =>
  command
    .split(/[\s'"`\\;&|()<>]+/)
    .map(baseName)
    .filter(Boolean);
