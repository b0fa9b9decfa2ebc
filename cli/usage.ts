// What every command shares: reading its flags, and reporting its failure.
import { parseArgs, type ParseArgsConfig } from 'node:util';

/** A failure that the user can fix. The command prints its message without a stack. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** Ends a command that was asked for its help, which is the message. */
class HelpRequest extends Error {}

/**
 * Parses a command's arguments, or ends it with `help` if they ask for that. Operands are the arguments
 * that are no flags: they are refused unless `operands` is given, and with 'needed', none means help.
 */
export function parseFlags<const Options extends ParseArgsConfig['options']>(
  args: string[],
  help: string,
  options: Options,
  operands?: 'allowed' | 'needed',
) {
  if (args.includes('--help') || args.includes('-h')) throw new HelpRequest(help);
  const parsed = parseArgs({ args, options, allowPositionals: operands !== undefined });
  if (operands === 'needed' && parsed.positionals.length === 0) throw new HelpRequest(help);
  return { flags: parsed.values, operands: parsed.positionals as string[] };
}

/** Options for `parseFlags` that each take a value, and have no default. */
export function valueFlags<Name extends string>(...names: Name[]) {
  const entries = names.map((name) => [name, { type: 'string' }]);
  return Object.fromEntries(entries) as Record<Name, { type: 'string' }>;
}

/** Parses `text` as a whole number from `min` to `max`. `name` is its flag or variable. */
export function parseWholeNumber(name: string, text: string, min: number, max: number): number {
  const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
  if (value >= min && value <= max) return value;
  throw new UsageError(`${name} must be a whole number from ${min} to ${max}, not "${text}".`);
}

/** The file that a command was given, if any. */
export function onlyFile([file, ...others]: string[]): string | undefined {
  if (others.length === 0) return file;
  throw new UsageError(`Name one file, and not also "${others[0]}". See --help.`);
}

/** A word of a command that the user is to type. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./\\-]+$/.test(word) ? word : JSON.stringify(word);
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
    if (error instanceof HelpRequest) {
      console.log(error.message);
      process.exitCode = 0;
      return;
    }
    console.error(`${name}:`, describeError(error));
    process.exit(process.exitCode || 1);
  }
}

function describeError(error: unknown): unknown {
  if (error instanceof UsageError) return error.message;
  const isBadFlag = error instanceof Error && errorCode(error)?.startsWith('ERR_PARSE_ARGS');
  return isBadFlag ? `${error.message}\nSee --help.` : error;
}
