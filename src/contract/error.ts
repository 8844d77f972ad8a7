import type { ErrorDocument } from './types.ts';

export type ErrorCode = ErrorDocument['error']['code'];

/** Every failure that whostarted expects. Its message names the cause and is fit to show. */
export class WhostartedError extends Error {
  override readonly name = 'WhostartedError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** As it goes into an error document. */
export const describeError = (error: unknown): ErrorDocument['error'] => ({
  code: error instanceof WhostartedError ? error.code : 'internal',
  message: messageOf(error),
});

/** The code of a failed system call, such as `ENOENT`. */
export const errnoOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;
