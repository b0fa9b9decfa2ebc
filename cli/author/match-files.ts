// Matches and positions as files: saving one, and reading one that anybody may have written or damaged.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import * as v from 'valibot';
import { seatsOf } from '../../games/traits';
import { EXPORT_VERSION, type MatchExport } from '../../protocol/export';
import { nestsWithin } from '../../protocol/json';
import {
  playSchema,
  positionSchema,
  setupSchema,
  type WrittenPosition,
} from '../../protocol/match-file';
import { UsageError } from '../usage';

/** The folder of saved matches, in the working directory. */
export const SAVED_MATCHES = 'tavolo-matches';

/** Far more than a state has, and far less than would overflow the stack. */
const MAX_NESTING = 200;

const stateSchema = v.object({
  G: v.optional(v.unknown()),
  ctx: v.looseObject({ currentPlayer: v.string() }),
  plugins: v.record(v.string(), v.looseObject({})),
});

const exportSchema = v.object({
  game: v.string(),
  ...setupSchema.entries,
  fault: v.optional(v.string()),
  steps: v.array(
    v.object({
      play: v.optional(playSchema),
      state: v.optional(stateSchema),
      edited: v.optional(v.literal(true)),
    }),
  ),
});

/** What is wrong with a value, and where in it. */
export function describeIssue(issue: v.BaseIssue<unknown>): string {
  const field = v.getDotPath(issue) ?? 'it';
  if (issue.input === undefined) return `${field} is missing`;
  const expected = issue.expected?.replace(/[()]/g, '').replaceAll('|', 'or') ?? 'a whole number';
  return `${field} must be ${expected}, not ${issue.received.slice(0, 40)}`;
}

function findStepProblem({ steps, numPlayers }: MatchExport): string | undefined {
  if (steps.length === 0) return 'it has no steps';
  if (steps[0].play) return 'step 0 is the setup, and cannot have a play';
  const seats = seatsOf({ numPlayers });
  for (const [index, { play, state, edited }] of steps.entries()) {
    if (play && !seats.includes(play.playerID)) {
      return `step ${index} is played by seat ${play.playerID}, but the seats are 0 to ${numPlayers - 1}`;
    }
    if (index > 0 && !play && !(edited && state) && state?.ctx.gameover === undefined) {
      return `step ${index} has no play, and does not end the match`;
    }
  }
  return undefined;
}

function parseFile(bytes: Uint8Array, name: string): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new UsageError(`${name} is not JSON in UTF-8. ${(error as Error).message}`);
  }
}

/** Throws `UsageError`, which calls the file `name`, unless it is a whole export. */
export function readExport(bytes: Uint8Array, name: string): MatchExport {
  const json = parseFile(bytes, name);
  if (!v.is(v.object({ format: v.literal('tavolo-export'), version: v.unknown() }), json)) {
    throw new UsageError(
      `${name} is not an exported match. Those come from the owner's export route, from tavolo ` +
        "check and from the workbench. A player's record will not do: it lacks the secrets and the seed.",
    );
  }
  if (json.version !== EXPORT_VERSION) {
    throw new UsageError(
      `${name} is an export of version ${JSON.stringify(json.version)}, and this Tavolo reads version ${EXPORT_VERSION}.`,
    );
  }
  const damaged = (problem: string): UsageError =>
    new UsageError(`${name} is damaged: ${problem}.`);
  if (!nestsWithin(json, MAX_NESTING)) throw damaged(`it nests over ${MAX_NESTING} levels deep`);
  const result = v.safeParse(exportSchema, json, { abortEarly: true });
  if (!result.success) throw damaged(describeIssue(result.issues[0]));

  const exported = { ...json, ...result.output } as MatchExport;
  const problem = findStepProblem(exported);
  if (problem) throw damaged(problem);
  return exported;
}

/** Like `readExport`, but the file may also be a position: an object with a `G`. */
export function readOpened(bytes: Uint8Array, name: string): MatchExport | WrittenPosition {
  const json = parseFile(bytes, name);
  if (!('G' in Object(json))) return readExport(bytes, name);
  if (!nestsWithin(json, MAX_NESTING)) throw new UsageError(`${name} nests too deeply.`);
  const result = v.safeParse(positionSchema, json);
  if (result.success) return result.output;
  throw new UsageError(`In ${name}, ${describeIssue(result.issues[0])}.`);
}

/** Gives the file's path. It is named by its content, so saving twice makes one file and replaces no other. */
export function saveMatch(match: MatchExport): string {
  const json = `${JSON.stringify(match)}\n`;
  const hash = createHash('sha256').update(json).digest('hex').slice(0, 8);
  const file = `${SAVED_MATCHES}/${match.game}-${hash}.json`;
  try {
    mkdirSync(SAVED_MATCHES, { recursive: true });
    writeFileSync(file, json);
  } catch (error) {
    throw new UsageError(`The match could not be saved. ${(error as Error).message}`);
  }
  return file;
}
