/** The rows of the lists of matches, on the home page and in the history. */
import type { MatchSummary } from '../../protocol/device';
import { cleanName, isolatedName } from '../../protocol/names';
import type { OpenTable, Player } from '../../protocol/table';
import { chatMuted } from '../chat/conversation';
import { findCard } from '../games';
import type { GameCard } from '../games/contract';
import { describeMatch, titleOf } from '../games/describe';
import { levelName } from '../games/levels';
import { isUnplayed, ownSeats, resultOf, type SavedSummary } from '../storage/game-summary';
import { pendingJoins } from '../storage/joins';
import { findSeat } from '../storage/seats';
import { savedSummaries } from '../storage/summaries';
import { language } from '../ui/language';
import { matchPath, savedGamePath } from '../ui/paths';
import { text } from './text';

export interface ListedMatch {
  path: string;
  card: GameCard;
  /** Who plays, after the game's title. */
  who: string;
  detail?: string;
  /** The tag at the end of the row, such as "Your turn". */
  state: string;
  /** Whether the match waits for this person: to move, to answer a rematch offer, or to be told. */
  waits?: boolean;
  unreadChat?: boolean;
  won?: boolean;
}

/** One of this person's matches. A request for a seat is neither `local` nor `online` yet. */
export interface YourMatch extends ListedMatch {
  at: number;
  local?: SavedSummary;
  online?: MatchSummary;
}

/** How long a request for a seat is listed. Its match may have expired meanwhile. */
const JOIN_LISTED_MS = 7 * 24 * 3600_000;

const unbroken = (words: string): string => words.replaceAll(' ', '\u00a0');

/** Such as "3 Mar, 14:05", or "3 Mar 2024" in another year. */
function formatDate(time: number): string {
  const date = new Date(time);
  const rest: Intl.DateTimeFormatOptions =
    date.getFullYear() === new Date().getFullYear()
      ? { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }
      : { year: 'numeric' };
  return unbroken(date.toLocaleString(language.value, { day: 'numeric', month: 'short', ...rest }));
}

/** People by name, then the bots, of which those of one level are named once. */
function namesOf(card: GameCard, players: Player[]): string {
  const people = players.filter(({ name = '', bot }) => bot === undefined && cleanName(name));
  const levels = players.flatMap(({ bot }) => bot ?? []);
  const bots = [...new Set(levels)].map((level) =>
    text().bots(levels.filter((other) => other === level).length, unbroken(levelName(card, level))),
  );
  return [...people.map(({ name = '' }) => isolatedName(name)), ...bots].join(', ');
}

function sidesOf(card: GameCard, { setup }: SavedSummary, seats: string[]): string {
  return [...new Set(seats.map((seat) => card.seatLabel(seat, setup)))].join(', ');
}

function onlineState({ status, yourTurn, result, removed }: MatchSummary): string {
  if (removed) return text().removed;
  if (status === 'over') return text()[result ?? 'finished'];
  if (status === 'waiting') return text().waiting;
  return yourTurn === undefined ? text().theirTurn : text().yourTurn;
}

function onlineRow(card: GameCard, online: MatchSummary): YourMatch {
  const { matchID, playerID, opponents, updatedAt, yourTurn, rematchOfferedBy } = online;
  const game = online.offeredGame && titleOf(online.offeredGame);
  const offer = rematchOfferedBy ? [text().offeredBy[rematchOfferedBy](game)] : [];
  const replay = online.gone ? [text().noReplay] : [];
  const names = namesOf(card, opponents);
  return {
    path: matchPath(matchID),
    card,
    who: names && text().against(names),
    detail: [
      card.seatLabel(playerID, online.setup),
      formatDate(updatedAt),
      ...offer,
      ...replay,
    ].join(' · '),
    state: onlineState(online),
    waits: yourTurn !== undefined || rematchOfferedBy === 'them' || online.removed === true,
    unreadChat: online.unreadChat && !chatMuted.value,
    won: online.result === 'won',
    at: updatedAt,
    online,
  };
}

/** The matches in which a request for a seat has had no reply. Opening one sends it again. */
function pendingJoinRows(): YourMatch[] {
  return pendingJoins().flatMap(({ matchID, asked }) => {
    if (!asked || findSeat(matchID) || Date.now() - asked.at > JOIN_LISTED_MS) return [];
    const { gameName, at } = asked;
    const card = findCard(gameName);
    const detail = `${formatDate(at)} · ${text().seatUnconfirmed}`;
    const path = matchPath(matchID);
    return card ? { path, card, who: '', detail, state: text().resume, waits: true, at } : [];
  });
}

function localState(local: SavedSummary): string {
  if (local.over) return text()[resultOf(local) ?? 'finished'];
  return local.kind === 'review' ? text().unfinished : text().resume;
}

function localRow(card: GameCard, local: SavedSummary): YourMatch {
  const { kind, players, winners = [], savedAt } = local;
  const result = resultOf(local);
  // In doubles one of the bots is a partner, so they are not counted.
  const level = players.find(({ bot }) => bot)?.bot;
  const bots = level && text().bots(players.length > 2 ? 2 : 1, unbroken(levelName(card, level)));
  const details = [
    kind === 'bot' && sidesOf(card, local, ownSeats(local)),
    kind !== 'bot' && namesOf(card, players),
    !result && winners.length > 0 && text().wonBy(sidesOf(card, local, winners)),
    formatDate(savedAt),
  ];
  return {
    path: savedGamePath(local),
    card,
    who: kind === 'bot' && bots ? text().against(bots) : text().kinds[kind],
    detail: details.filter(Boolean).join(' · '),
    state: localState(local),
    won: result === 'won',
    at: savedAt,
    local,
  };
}

/** Matches that wait for this person, those with a message, those played with others, and the rest. */
function rank({ waits, unreadChat, online }: YourMatch): number {
  return (waits ? 0 : unreadChat ? 2 : 4) + Number(online ? online.status === 'over' : !waits);
}

/** This person's matches, online and local, each rank of them newest first. */
export function yourRows(localGames: SavedSummary[]): YourMatch[] {
  const copied = new Set(localGames.map(({ online }) => online?.matchID));
  const summaries = savedSummaries().filter(({ matchID, gone }) => !gone || !copied.has(matchID));
  const onHost = new Set(summaries.map(({ matchID }) => matchID));
  const online = summaries.flatMap((summary) => {
    const card = findCard(summary.gameName);
    return card ? onlineRow(card, summary) : [];
  });
  const local = localGames.flatMap((summary) => {
    const card = findCard(summary.game);
    if (!card || isUnplayed(summary)) return [];
    if (!summary.online) return localRow(card, summary);
    // A copy stands in for its match once the host no longer has that.
    if (onHost.has(summary.online.matchID)) return [];
    return { ...onlineRow(card, summary.online), unreadChat: false, path: savedGamePath(summary) };
  });
  return [...pendingJoinRows(), ...online, ...local].toSorted(
    (a, b) => rank(a) - rank(b) || b.at - a.at,
  );
}

export function openTableRows(tables: OpenTable[]): ListedMatch[] {
  return tables.flatMap((table) => {
    const card = findCard(table.gameName);
    if (!card || findSeat(table.matchID)) return [];
    return {
      path: matchPath(table.matchID),
      card,
      who: text().against(isolatedName(table.makerName)),
      detail: describeMatch(card, table).join(' · '),
      state: text().join,
    };
  });
}
