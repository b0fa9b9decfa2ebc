/** A failure that the user can fix. The command prints its message without a stack. */
export class UsageError extends Error {}

/** Parses `text` as a whole number from `min` to `max`. `name` is its flag or variable. */
export function parseWholeNumber(name: string, text: string, min: number, max: number): number {
  const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
  if (value >= min && value <= max) return value;
  throw new UsageError(`${name} must be a whole number from ${min} to ${max}, not "${text}".`);
}

/** The `code` of one of Node's errors, such as `EADDRINUSE`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** Runs `main` with the process's arguments. Only a failure that the user cannot fix shows its stack. */
export async function runProgram(
  name: string,
  main: (args: string[]) => Promise<void>,
): Promise<void> {
  try {
    await main(process.argv.slice(2));
  } catch (error) {
    console.error(`${name}:`, describeError(error));
    process.exit(1);
  }
}

function describeError(error: unknown): unknown {
  if (error instanceof UsageError) return error.message;
  const isBadFlag = error instanceof Error && errorCode(error)?.startsWith('ERR_PARSE_ARGS');
  return isBadFlag ? `${error.message}\nSee --help.` : error;
}
