// Command lines and titles pass through here once, where they enter. Every quantifier that could backtrack is bounded.

const REDACTED = '<redacted>';
const TEXT_LIMIT = 4096;

const SECRET_WORD =
  '(?:token|secret|passw(?:or)?d|passphrase|credential|api[_.-]?key|access[_.-]?key|private[_.-]?key|cookie|signature|' +
  'authorization|bearer)s?(?![a-z])|(?<![a-z])(?:key|pass|pwd|pw|auth|sig|dsn|jwt|requirepass)(?![a-z])';
const SECRET_NAME = new RegExp(SECRET_WORD, 'i');
const VALUE = String.raw`\\?"(?:[^"\\]|\\[^"]|\\"(?![\s,}]|$))*(?:\\?")?|'[^']*'?|(?:\\.|[^\s"';&|\\])+`;
const NAME = String.raw`(?<![\w.-])[\w.-]{1,80}`;

/** Each pattern's first group stays, and the rest of the match goes. */
const SHAPES: readonly RegExp[] = [
  /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,1000}(?=@)/g,
  /(https?:\/\/)[^\s:/@]{16,1000}(?=@)/g,
  /(\b(?:bearer|authorization:? ?["']? ?(?:basic|token))\s{1,9})[\w.~+/=-]{6,}/gi,
  /((?:^|\s)(?:-u|--user)[ =]?["']?[\w.@-]{1,200}:)(?!\d+\b)[^\s"']+/g,
  /(\b(?:mysql\w{0,9}|mariadb)\s(?:[^\n;&|]{0,300}\s)?-p)\S+/g,
  /(\b(?:sshpass\s-p|(?:docker|podman)\slogin\s(?:[^\n;&|]{0,300}\s)?-p|redis-cli\s(?:[^\n;&|]{0,300}\s)?-a)\s?)\S+/g,
  /()\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_(?![a-z]+_)|hf_|AIza|eyJ)[\w.-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----)[\s\S]*/g,
];

/** `--token X`, `TOKEN=X`, `"token": "X"`, `X-Api-Key: X`, `?token=X`. */
const NAMED_VALUE = new RegExp(String.raw`(${NAME})(=|\\?["']?: ?|(?<=(?:^|\s)--?[\w.-]{1,80})[ \t]+(?!-))`, 'g');
const VALUE_HERE = new RegExp(VALUE, 'y');

// Text with none of these holds none of the above, which spares most commands from compiling them.
const MAY_HOLD_SECRET = /[=:]|[\w.-]{19}|token|secret|pass|pw|cred|key|cookie|sig|auth|bearer|dsn|jwt|-[pa]\s?\S/i;

// A variable's name does not always say that it is secret, so a long value that is no path is not shown either.
const isOpaqueVariable = (name: string, value: string): boolean =>
  /^[A-Z][A-Z0-9_]*$/.test(name) && /^["']?[\w+=.-][\w+/=.-]{15,}["']?$/.test(value) && !/^["']?\.{1,2}\//.test(value);

function redactNamedValues(text: string): string {
  let [result, done] = ['', 0];
  for (const { 0: label, 1: name = '', 2: separator, index } of text.matchAll(NAMED_VALUE)) {
    if (index < done) continue;
    const start = index + label.length;
    const isSecret = SECRET_NAME.test(name);
    if (!isSecret && separator !== '=') continue;
    VALUE_HERE.lastIndex = start;
    const value = VALUE_HERE.exec(text)?.[0];
    if (!value || !(isSecret || isOpaqueVariable(name, value))) continue;
    result += text.slice(done, start) + REDACTED;
    done = start + value.length;
  }
  return result + text.slice(done);
}

/** Cuts at a space, since half of a secret may no longer look like one. */
const cut = (text: string): string =>
  text.length <= TEXT_LIMIT ? text : `${text.slice(0, Math.max(0, text.lastIndexOf(' ', TEXT_LIMIT)))} …`;

export function redact(text: string): string {
  const short = cut(text);
  if (!MAY_HOLD_SECRET.test(short)) return short;
  return redactNamedValues(SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${REDACTED}`), short));
}

/** Joins arguments into a command line. They have no quotes to show where a secret with spaces in it ends. */
export function redactArguments(args: readonly string[]): string {
  const whole = args.map((arg, index) => {
    if (!/[\s"';&|\\]/.test(arg)) return arg;
    const flag = /^--?[\w.-]{1,80}$/.exec(args[index - 1] ?? '')?.[0];
    if (flag && SECRET_NAME.test(flag)) return REDACTED;
    const name = /^[\w.-]{1,80}(?:=|: )/.exec(arg)?.[0];
    return name && SECRET_NAME.test(name) ? name + REDACTED : arg;
  });
  return redact(whole.join(' '));
}

/** For a title or other field that may be missing. */
export const redactOrNull = (value: unknown): string | null =>
  typeof value === 'string' && value ? redact(value) : null;
