// Reads a `MatchExport` from a file that anybody may have written or damaged.
import * as v from 'valibot';
import { EXPORT_VERSION, type MatchExport } from '../../protocol/export';
import { nestsWithin } from '../../protocol/json';
import { playSchema, setupSchema } from '../../protocol/workbench';
import { UsageError } from '../usage';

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
  const seats = Array.from({ length: numPlayers }, (_, seat) => `${seat}`);
  for (const [index, { play, state }] of steps.entries()) {
    if (play && !seats.includes(play.playerID)) {
      return `step ${index} is played by seat ${play.playerID}, but the seats are 0 to ${numPlayers - 1}`;
    }
    if (index > 0 && !play && state?.ctx.gameover === undefined) {
      return `step ${index} has no play, and does not end the match`;
    }
  }
  return undefined;
}

/** Throws `UsageError`, which calls the file `name`, unless it is a whole export. */
export function readExport(bytes: Uint8Array, name: string): MatchExport {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new UsageError(`${name} is not JSON in UTF-8. ${(error as Error).message}`);
  }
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
