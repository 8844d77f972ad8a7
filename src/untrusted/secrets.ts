// What secrets look like on a command line. Every quantifier that could backtrack is bounded.

/** Secrets known by their form. Each pattern's first group stays, and the rest of the match goes. */
export const SHAPES: readonly RegExp[] = [
  /(:\/\/[^\s:/@[]{0,200}:)(?!\d+[/?])[^\s"']{1,1000}(?=@)/g,
  /(https?:\/\/)[^\s:/@]{16,1000}(?=@)/g,
  /(\b\w{1,64}:)[^\s"']{1,200}(?=@(?:tcp|unix)\()/g,
  /(hooks\.slack\.com\/services\/|\/api\/webhooks\/|api\.telegram\.org\/bot)[\w/:-]+/g,
  /(\bauthorization: ?)[a-z-]{1,20} [^\s"';&|]+/gi,
  /(\bbearer\s{1,9})(?=\S{0,15}\d|\S{16})[\w.~+/=-]+/gi,
  /(\b(?:echo|printf)\s)[^|;&\n]{1,300}?(?= ?\|[^|;&\n]{0,300}(?:password-stdin|--with-token|sudo -S|chpasswd))/g,
  /()\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|(?:npm|hf)_(?![a-z]+_))[\w.-]{16,}/g,
  /()\b(?:AIza|eyJ|ya29\.|SG\.|hvs\.|pypi-Ag|dckr_pat_|whsec_|xapp-)[\w.-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----)[\s\S]*/g,
];

/** What comes just before a secret, in programs that give it no telling name. */
export const LABELS: readonly RegExp[] = [
  // Not `-u www:www` or `-u app:1000`, which name a group.
  /(?<=\s)(?:-[a-zA-Z]{0,4}u|--(?:proxy-)?user)[ =]?["']?([\w.@-]{1,200}):(?!\/\/|(?:\d{1,5}|\1)(?:\s|$))/g,
  /\b(?:mysql\w{0,9}|mariadb|7z[ar]?)\s(?:[^;&|]{0,300}?\s)??-p/g,
  /\b(?:sshpass|login|mongo[a-z]{0,7})\s(?:[^;&|]{0,300}?\s)??-p ?/g,
  /\b(?:sqlcmd|zip|unzip|mosquitto_[ps]ub)\s(?:[^;&|]{0,300}?\s)??-P ?/g,
  /\b(?:redis-cli(?:[^;&|]{0,300}?\s)-a|ldap[a-z]{1,9}(?:[^;&|]{0,300}?\s)-w) ?/g,
  /\bsecret set\s[^;&|]{0,300}?\s(?:--body|-b)[ =]?/g,
  /\b(?:password|identified by) (?=')/gi,
];

/** `--token X`, `TOKEN=X`, `"token": "X"`, `X-Api-Key: X`, `?token=X`, `config set token X`. */
export const NAMED =
  /(?<![\w.-])([\w.-]{1,80})(=| = |\\?["'] ?: ?|: ?|(?=[ \t])(?<=(?:^|\s)(?:-|set |config )\S{1,120})[ \t]+(?!-))/g;

/** Text that fails one of these holds none of that kind, which spares most commands from compiling its patterns. */
export const MAY_HOLD = {
  shape: /[:|]|[\w.-]{19}|bearer|hooks|-----/i,
  label: /u ?\S*:|user|sql|maria|7z|pass|login|mongo|zip|mosquitto|redis|ldap|secret|identified/i,
  named: /=\S{16}|token|secret|pass|pw|cred|key|cookie|sig|auth|bearer|dsn|jwt/i,
};

const SECRET_WORD =
  /(?:token|secret|passw(?:or)?d|passphrase|credential|cookie|signature|authorization|bearer)s?$|^(?:api|access|private|secret|auth|master)?key$|^(?:ssh|db|pg|key|store|require)?pass(?:in|out)?$|^(?:pwd?|creds)$/;
/** These are as often the subject of a name, as in `auth-service`. */
const SECRET_ENDING = /^(?:(?:master)?auth|sig|dsn|jwt)$/;
/** `--no-auth`, `--max-tokens`, `--token-file`, `tokens.py`. */
const HARMLESS_START = /^(?:no|max|min|num|skip|sort)$/;
const HARMLESS_ENDING = /^(?:file|path|dir|stdin|name|type|mode|ttl|limit|length|size|count|[cm]?[jt]sx?|py|rb|go|rs)$/;

export function isSecretName(name: string): boolean {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ?? [];
  const [first = '', last = ''] = [words[0], words.at(-1)];
  if (HARMLESS_START.test(first) || HARMLESS_ENDING.test(last)) return false;
  return SECRET_ENDING.test(last) || words.some((word) => SECRET_WORD.test(word));
}

/** A variable, a path or a switch only says where the secret is, or whether there is one. */
export const isHarmlessValue = (value: string): boolean =>
  /^["']?(?:\$\{?[A-Z_]+\}?|true|false|[\d,]{1,3}|(?:~|\.\.?|\/(?:home|Users|root|etc|run|tmp|var))\/[\w./-]*|[\w/-]+\.(?:pem|key|json))["']?$/.test(
    value,
  );

/** A variable's name does not always say that it is secret, so a long value goes too, unless it is a path, a module or an option. */
export const isOpaqueVariable = (name: string, value: string): boolean =>
  /^[A-Z][A-Z0-9_]*$/.test(name) &&
  /^["']?[\w+=.-][\w+/=.-]{15,}["']?$/.test(value) &&
  !/^["']?(?:--|[a-z_]+(?:[./=][a-z_]+)+["']?$)/.test(value);
