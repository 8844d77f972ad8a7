/** ASCII, and the few other characters that we draw with. */
const NARROW = /^[ -~×…─-▟]*$/;

/** In terminal columns. Setting up the Unicode tables is slow, so they load only for text that needs them. */
export const widthOf = (text: string): number =>
  NARROW.test(text) ? text.length : (require('fast-string-width') as typeof import('fast-string-width')).default(text);
