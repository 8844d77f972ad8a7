/** Where a text first stands in some bytes, from an offset on. -1 if it does not. */
export type Finder = (bytes: Buffer, from: number) => number;

/** A longer text is found quickly as it is, by leaps of its own length. */
const LONGEST_KEY = 30;

/**
 * Node finds a text of up to 7 bytes by its first byte, and ten times as fast when that byte is rare.
 * So a JSON key, which begins with a quote, is looked for by a part that begins with something rarer.
 */
export function finderOf(text: string): Finder {
  const part = text.length <= LONGEST_KEY && (/[A-Z_].{3,6}/.exec(text) ?? /:.{6}/.exec(text));
  if (!part) return (bytes, from) => bytes.indexOf(text, from);
  const [{ 0: rare, index: lead }, length] = [part, Buffer.byteLength(text)];
  return (bytes, from) => {
    for (let at = bytes.indexOf(rare, from + lead); at >= 0; at = bytes.indexOf(rare, at + 1))
      if (bytes.toString('utf8', at - lead, at - lead + length) === text) return at - lead;
    return -1;
  };
}
