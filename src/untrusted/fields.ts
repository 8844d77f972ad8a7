/** A JSON object that someone else wrote: any field may be missing or of another type. */
export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Null for anything but a JSON object. Space and a byte-order mark around it are fine. */
export function parseFields(text: string): Fields | null {
  try {
    const value: unknown = JSON.parse(text.trim());
    return isFields(value) ? value : null;
  } catch {
    return null;
  }
}

export const asFields = (value: unknown): Fields => (isFields(value) ? value : {});

export const asList = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const asText = (value: unknown): string | null => (typeof value === 'string' && value ? value : null);

export const asPositiveInteger = (value: unknown): number | null =>
  typeof value === 'number' && Number.isSafeInteger(value) && value > 0 ? value : null;
