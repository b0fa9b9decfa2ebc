/**
 * The saved games in a player's progress. A game that has gone on at one device replaces its earlier
 * self at the other. One that has gone two ways is kept twice, the second time as `<id>~1`.
 */
import * as v from 'valibot';
import { nestsWithin } from '../../protocol/json';
import type { MatchRecord } from '../../protocol/record';
import { parseRecordHeader } from '../records/parse-record';
import { comparable } from '../records/read';
import {
  isUnplayed,
  originOf,
  storedGameSchema,
  summarise,
  summarySchema,
} from '../storage/game-summary';
import { adoptGame, loadGame, savedGames } from '../storage/saved-games';

/** Far more than a game's state has, and far less than overflows a stack. */
export const MAX_NESTING = 200;

/** The rest of a record is checked when its game is opened, as that of any saved game is. */
export const carriedGameSchema = v.pipe(
  v.object({ summary: summarySchema, game: storedGameSchema }),
  v.forward(
    v.check(({ summary }) => /^[\w-]{1,200}(~\d\d?)?$/.test(summary.id)),
    ['summary', 'id'],
  ),
  v.forward(
    v.check(
      ({ summary, game }) =>
        nestsWithin(game, MAX_NESTING) &&
        'value' in parseRecordHeader(game.record) &&
        summarise(summary.id, game, 0)?.game === summary.game,
    ),
    ['game', 'record'],
  ),
);

export type CarriedGame = v.InferOutput<typeof carriedGameSchema>;

/** This device's games, the unfinished first and then the newest. Rejects if they cannot be read. */
export async function ownGames(): Promise<CarriedGame[]> {
  const { games, incomplete } = await savedGames();
  if (incomplete) throw new Error('The saved games cannot be read');
  const played = games.filter((summary) => !isUnplayed(summary));
  const carried: CarriedGame[] = [];
  for (const summary of played.toSorted((a, b) => Number(a.over) - Number(b.over))) {
    const candidate = { summary, game: await loadGame(summary.id) };
    if (v.is(carriedGameSchema, candidate)) carried.push(candidate as CarriedGame);
  }
  return carried;
}

/** One way that a game has gone. */
interface Branch {
  summary: CarriedGame['summary'];
  positions: string[];
}

function branchOf({ summary, game }: CarriedGame): Branch {
  return { summary, positions: (game.record as MatchRecord).steps.map(comparable) };
}

function continues(later: Branch, earlier: Branch): boolean {
  return earlier.positions.every((position, index) => position === later.positions[index]);
}

/** Merges the games that began as one with this device's, which are `held`. */
async function mergeBranches(incoming: CarriedGame[], held: Branch['summary'][]): Promise<void> {
  const branches: Branch[] = [];
  for (const summary of held) {
    const candidate = { summary, game: await loadGame(summary.id) };
    if (v.is(carriedGameSchema, candidate)) branches.push(branchOf(candidate as CarriedGame));
  }
  const taken = new Set(held.map(({ id }) => id));
  for (const carried of incoming) {
    const branch = branchOf(carried);
    // Copies of an online match differ only in the seat that they were seen from.
    if (branches.some((other) => other.summary.online || continues(other, branch))) continue;
    const earlier = branches.find((other) => !other.summary.over && continues(branch, other));
    let { id } = (earlier ?? branch).summary;
    if (!earlier) for (let number = 1; taken.has(id); number++) id = `${originOf(id)}~${number}`;
    branch.summary = { ...carried.summary, id };
    await adoptGame(branch.summary, carried.game, earlier?.summary);
    taken.add(id);
    if (earlier) Object.assign(earlier, branch);
    else branches.push(branch);
  }
}

function byOrigin<Item>(items: Item[], idOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const origin = originOf(idOf(item));
    groups.set(origin, [...(groups.get(origin) ?? []), item]);
  }
  return groups;
}

/** Rejects at the first game that cannot be stored. Those before it stay, each of them whole. */
export async function mergeGames(games: CarriedGame[]): Promise<void> {
  const { games: summaries, incomplete } = await savedGames();
  if (incomplete && games.length > 0) throw new Error('The saved games cannot be read');
  const held = byOrigin(summaries, ({ id }) => id);
  for (const [origin, incoming] of byOrigin(games, ({ summary }) => summary.id))
    await mergeBranches(incoming, held.get(origin) ?? []);
}
