/** The ways from a list or a game's tile to a seat in an online match. Each gives the match's id. */
import * as v from 'valibot';
import { isLive, isVacant, type OpenTable, type Terms } from '../../protocol/table';
import { setupDataOf, type GameCard } from '../games/contract';
import { describeClock, describeMatch } from '../games/describe';
import { strongerSeatOf } from '../games/presets';
import { readEntry, writeEntry } from '../storage/entries';
import { findPendingJoin, setPendingJoin } from '../storage/joins';
import { loadPreferences } from '../storage/preferences';
import { findSeat, saveSeat } from '../storage/seats';
import { createMatch, fetchTable, joinMatch } from '../transport/lobby';
import { fetchOpenTables } from '../transport/lists';
import { isOutage, newRequestKey } from '../transport/request';
import { playerName } from '../ui/player-name';

/** The card names the game. */
type Options = Omit<Terms, 'gameName'>;

function preferredTerms(card: GameCard): Options {
  const { players, setup, clock } = loadPreferences(card);
  return { numPlayers: players, setupData: setupDataOf(card, setup), clock };
}

/** Makes a match and seats its maker, who leaves the stronger seat to a guest unless they chose one. */
export async function openTable(card: GameCard, terms: Options, listed = false): Promise<string> {
  const { seat, seatChosen } = loadPreferences(card);
  const { numPlayers, setupData } = terms;
  const givesWay = seat === 0 && !seatChosen && strongerSeatOf(card, setupData) === '0';
  const playerID = `${(givesWay ? 1 : seat) % numPlayers}`;
  const match = await createMatch(card.name, { ...terms, setupData, unlisted: !listed });
  saveSeat({ matchID: match.matchID, ...(await joinMatch(match, playerID, playerName())) });
  return match.matchID;
}

export function inviteFriend(card: GameCard): Promise<string> {
  return openTable(card, preferredTerms(card), loadPreferences(card).listed);
}

export function isPreferred(card: GameCard, terms: Options): boolean {
  return describeMatch(card, terms).join() === describeMatch(card, preferredTerms(card)).join();
}

/** Whether one tap may seat this person there: a live clock is neither given nor taken unasked. */
export function suits(card: GameCard, table: Options): boolean {
  const [theirs, own] = [table, preferredTerms(card)].map(({ clock }) =>
    clock && isLive(clock) ? describeClock(clock) : undefined,
  );
  return theirs === own;
}

/** Other people's open tables of a game: first those on this person's own terms, then the fullest. */
export async function findTables(card: GameCard): Promise<OpenTable[]> {
  const differs = (table: OpenTable): number => Number(!isPreferred(card, table));
  return (await fetchOpenTables())
    .filter(({ gameName, matchID }) => gameName === card.name && !findSeat(matchID))
    .toSorted((a, b) => differs(a) - differs(b) || a.seatsFree - b.seatsFree);
}

/** Gives nothing if the table has been taken or left since it was listed. */
async function takeSeat({ matchID, gameName }: OpenTable): Promise<string | undefined> {
  const table = await fetchTable(matchID).catch(() => undefined);
  if (table?.status !== 'waiting' || !table.seats[Number(table.maker)]?.connected) return undefined;
  const playerID = table.seats.find(({ id }) => isVacant(table, id))!.id;
  const [name, key] = [playerName(), findPendingJoin(matchID)?.key ?? newRequestKey()];
  setPendingJoin(matchID, { matchID, playerID, name, key, asked: { gameName, at: Date.now() } });
  try {
    saveSeat({ matchID, ...(await joinMatch(table, playerID, name, key)) });
  } catch (error) {
    // With no reply, the seat may be this person's. The match's page asks again until it knows.
    if (isOutage(error)) return matchID;
  }
  setPendingJoin(matchID);
  return findSeat(matchID) && matchID;
}

/** So many tables are tried. If all were taken, others are looking too, and will find a new one. */
const MAX_TRIES = 3;

export async function takeFirst(card: GameCard, tables: OpenTable[]): Promise<string | undefined> {
  const suitable = tables.filter((table) => suits(card, table));
  for (let tries = 0; tries < MAX_TRIES && suitable.length > 0; tries++) {
    // If the best was taken, others have the same list, and would all try the next best too.
    const [table] = suitable.splice(tries && Math.floor(Math.random() * suitable.length), 1);
    const matchID = await takeSeat(table);
    if (matchID) return matchID;
  }
  return undefined;
}

const soughtSchema = v.object({ matchID: v.string(), terms: v.string() });

/** The table that `playAnyone` last opened for a game. */
export function soughtTable(card: GameCard): v.InferOutput<typeof soughtSchema> | undefined {
  return readEntry(`sought:${card.name}`, soughtSchema);
}

/** Takes a table that suits, or else opens one. A second try goes back to that, if it still waits. */
export async function playAnyone(card: GameCard): Promise<string> {
  const taken = await takeFirst(card, await findTables(card));
  if (taken) return taken;
  const terms = preferredTerms(card);
  const last = soughtTable(card);
  if (last?.terms === JSON.stringify(terms) && findSeat(last.matchID)) {
    const table = await fetchTable(last.matchID).catch(() => undefined);
    if (table?.status === 'waiting') return last.matchID;
  }
  const matchID = await openTable(card, terms, true);
  writeEntry(`sought:${card.name}`, { matchID, terms: JSON.stringify(terms) });
  return matchID;
}
