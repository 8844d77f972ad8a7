// Node finds a text of up to 7 bytes by its first byte, or backwards by its last, and ten times as fast when that byte is rare.
// A JSON key begins and ends with a quote, so it is looked for by a part that has something rarer there.

/** The rarest first. */
const RARE = [/[A-Z_]/, /-/, /:(?=.{6})/];
const PART = 7;
/** A longer text, such as an id, is found quickly as it is, by leaps of its own length. */
const LONGEST_KEY = 30;

/** Finds an ASCII text in bytes. Like `indexOf`, each method gives -1 for no match. */
export class Needle {
  private readonly text: string;
  /** The index of its rarest byte, or -1 to look for it whole. */
  private readonly rare: number;

  constructor(text: string) {
    const kind = text.length <= LONGEST_KEY ? RARE.find((one) => one.test(text)) : undefined;
    this.text = text;
    this.rare = kind ? text.search(kind) : -1;
  }

  firstIn(bytes: Buffer, from = 0): number {
    const { text, rare } = this;
    if (rare < 0) return bytes.indexOf(text, from);
    const part = text.slice(rare, rare + PART);
    for (let at = bytes.indexOf(part, from + rare); at >= 0; at = bytes.indexOf(part, at + 1))
      if (this.isAt(bytes, at - rare)) return at - rare;
    return -1;
  }

  lastIn(bytes: Buffer, from = bytes.length): number {
    const { text, rare } = this;
    if (rare < PART - 1) return bytes.lastIndexOf(text, from);
    const lead = rare + 1 - PART;
    const part = text.slice(lead, rare + 1);
    for (let at = bytes.lastIndexOf(part, from + lead); at >= 0; at = at > 0 ? bytes.lastIndexOf(part, at - 1) : -1)
      if (this.isAt(bytes, at - lead)) return at - lead;
    return -1;
  }

  private isAt(bytes: Buffer, at: number): boolean {
    return at >= 0 && bytes.toString('latin1', at, at + this.text.length) === this.text;
  }
}
