/** Finds the match that a review's address names, if it may be reviewed. */
import type { PlayerID } from 'boardgame.io';
import type { MatchRecord } from '../../../protocol/record';
import type { GameView } from '../../games/contract';
import { openSavedGame } from '../../records/open-saved';
import { findRunningMatch } from '../../records/running-matches';
import { copyID } from '../../storage/saved-games';
import { findSeat } from '../../storage/seats';
import { fetchRecord } from '../../transport/lobby';
import { isOutage, refusalCodeOf } from '../../transport/request';
import { matchPath, savedGamePath } from '../../ui/paths';
import { refusalText } from '../../ui/refusals';
import { text } from './text';

export interface FoundMatch {
  record: MatchRecord;
  /** The seats that the person at this screen played. */
  mySeats: PlayerID[];
  /** The match's own page. */
  path: string;
  /** Of an online match. */
  matchID?: string;
  /** Of a game that this browser keeps. */
  savedID?: string;
}

/** Why there is no review. It is a function, so that it follows a change of language. */
interface NoReview {
  why: () => string;
  canRetry?: boolean;
}

async function findSaved(view: GameView, id: string): Promise<FoundMatch | NoReview> {
  const saved = await openSavedGame(view, id);
  if (!saved) return { why: () => text().notSaved };
  if ('error' in saved) return { why: () => saved.error };
  if (findRunningMatch(view, saved.value)) return { why: () => text().stillPlaying };
  const { record, review: isOpenedRecord, online } = saved.value;
  const people = record.players.flatMap(({ bot }, seat) => (bot === undefined ? `${seat}` : []));
  if (online) {
    const { playerID, matchID } = online;
    return { record, mySeats: [playerID], path: matchPath(matchID), matchID, savedID: id };
  }
  const path = savedGamePath({ id, game: record.game });
  return { record, mySeats: isOpenedRecord ? [] : people, path, savedID: id };
}

async function findOnline(view: GameView, matchID: string): Promise<FoundMatch | NoReview> {
  const copy = await findSaved(view, copyID(matchID));
  if ('record' in copy) return copy;
  try {
    const record = await fetchRecord(matchID);
    if (record.game !== view.game.name) return { why: () => text().otherGame };
    const seat = findSeat(matchID);
    return { record, mySeats: seat ? [seat.playerID] : [], path: matchPath(matchID), matchID };
  } catch (error) {
    return { why: () => refusalText()[refusalCodeOf(error)], canRetry: isOutage(error) };
  }
}

export async function findMatch(
  view: GameView,
  { saved, match }: Partial<Record<'saved' | 'match', string>>,
): Promise<FoundMatch | NoReview> {
  if (!saved && !match) return { why: () => text().noMatch };
  const found = await (match ? findOnline(view, match) : findSaved(view, saved!));
  if ('why' in found) return found;
  const { steps } = found.record;
  // Only a game played here is reviewed unfinished: an opened record may be of a running match.
  const isLocal = found.matchID === undefined && found.mySeats.length > 0;
  if (!isLocal && steps.at(-1)!.ctx.gameover === undefined) return { why: () => text().notOver };
  return steps.slice(1).some(({ move }) => move) ? found : { why: () => text().noMoves };
}
