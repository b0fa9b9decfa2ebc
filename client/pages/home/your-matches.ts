import type { PlayerID } from 'boardgame.io';
import { useEffect } from 'preact/hooks';
import { winnersOf } from '../../../games/traits';
import { sideOf, type Table } from '../../../protocol/table';
import { matchPath, savedGamePath } from '../../ui/paths';
import { savedGames, type SavedSummary } from '../../storage/saved-games';
import { refusalCodeOf, fetchTable } from '../../transport/lobby';
import { saveRematchSeat, removeSeat, savedSeats, type SavedSeat } from '../../storage/seats';
import type { ListedMatch } from './MatchList';
import { usePolled } from './polling';
import { text } from './text';

const MAX_FINISHED = 8;

/** An online match in which this browser holds a seat. */
interface SeatedMatch {
  table: Table;
  seat: PlayerID;
}

/** Finished matches, which are fetched once a visit unless this player's rematch offer stands. */
const finished = new Map<string, Table>();

/** The match of a saved seat, after any rematches that have come of it. */
async function fetchMatch(seat: SavedSeat): Promise<SeatedMatch[]> {
  const { matchID, playerID } = seat;
  try {
    const table = finished.get(matchID) ?? (await fetchTable(matchID));
    const offered = table.rematch?.wantedBy.includes(playerID) && !table.rematch.matchID;
    if (table.status === 'over' && !offered) finished.set(matchID, table);
    const rematch = saveRematchSeat(table, seat);
    return [...(rematch ? await fetchMatch(rematch) : []), { table, seat: playerID }];
  } catch (error) {
    if (refusalCodeOf(error) === 'offline') throw error;
    if (refusalCodeOf(error) === 'match-not-found') removeSeat(matchID);
    return [];
  }
}

async function fetchSeatedMatches(): Promise<SeatedMatch[]> {
  const seats = savedSeats();
  const wanted = [
    ...seats.filter(({ over }) => !over),
    ...seats.filter(({ over }) => over).slice(0, MAX_FINISHED),
  ];
  return (await Promise.all(wanted.map(fetchMatch))).flat();
}

function stateOf({ table: { status, gameover, toMove }, seat }: SeatedMatch): string {
  if (status === 'waiting') return text().waiting;
  if (!gameover) return toMove.includes(seat) ? text().yourTurn : text().theirTurn;
  if ('winner' in gameover) return winnersOf(gameover).includes(seat) ? text().won : text().lost;
  return gameover.reason === 'aborted' ? text().aborted : text().drawn;
}

type Entry = ListedMatch & { over: boolean };

function onlineEntry(seated: SeatedMatch): Entry {
  const { table, seat } = seated;
  const opponents = table.seats
    .filter(({ id }) => sideOf(table, id) !== sideOf(table, seat))
    .flatMap(({ name, bot }) => (bot ? 'Bot' : (name ?? [])));
  return {
    path: matchPath(table.matchID),
    gameName: table.gameName,
    who: opponents.length > 0 ? text().against(opponents.join(', ')) : '',
    state: stateOf(seated),
    yourTurn: table.status === 'playing' && table.toMove.includes(seat),
    over: table.status === 'over',
  };
}

function localEntry(game: SavedSummary): Entry {
  const over = game.over || game.kind === 'review';
  return {
    path: savedGamePath(game),
    gameName: game.game,
    who: text().kinds[game.kind],
    detail: text().moves(game.moves),
    state: over ? text().finished : text().resume,
    over,
  };
}

/** This person's matches, online and local: those that wait for them first, finished ones last. */
export function useYourMatches(): ListedMatch[] {
  const online = usePolled(fetchSeatedMatches) ?? [];
  useEffect(() => () => finished.clear(), []);
  const local = savedGames().filter(({ moves }) => moves > 0);
  const rank = ({ yourTurn, over }: Entry): number => (yourTurn ? 0 : over ? 2 : 1);
  return [...online.map(onlineEntry), ...local.map(localEntry)].toSorted(
    (a, b) => rank(a) - rank(b),
  );
}
