/** The player's own turning points in their reviewed games, and which of them they have since solved. */
import * as v from 'valibot';
import { readList, writeEntry } from './entries';

const MOST_GAMES = 30;
const MOST_SOLVED = 300;

const reviewedSchema = v.object({
  /** The saved game's id. */
  id: v.string(),
  /** `from` is the index of the step that the move was made from. */
  mistakes: v.array(v.object({ from: v.number(), idea: v.optional(v.string()) })),
});
export type ReviewedGame = v.InferOutput<typeof reviewedSchema>;

/** One move of a saved game. */
export interface MissedChance {
  id: string;
  from: number;
}

/** This only saves reviewing the games again. */
export function loadMistakes(game: string): ReviewedGame[] {
  return readList(`mistakes:${game}`, reviewedSchema);
}

export function saveMistakes(game: string, latest: ReviewedGame): void {
  const others = loadMistakes(game).filter(({ id }) => id !== latest.id);
  writeEntry(`mistakes:${game}`, [...others, latest].slice(-MOST_GAMES));
}

const keyOf = ({ id, from }: MissedChance): string => `${id} ${from}`;
const solvedKeys = (game: string): string[] => readList(`mistakes-solved:${game}`, v.string());

export function wasSolved(game: string, chance: MissedChance): boolean {
  return solvedKeys(game).includes(keyOf(chance));
}

export function saveSolved(game: string, chance: MissedChance): void {
  const keys = new Set([...solvedKeys(game), keyOf(chance)]);
  writeEntry(`mistakes-solved:${game}`, [...keys].slice(-MOST_SOLVED));
}
