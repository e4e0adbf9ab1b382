/** A fault in what the user gave us. Its message is shown as it is, and says what to do. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
