// Turns a match of boardgame.io's own server into a header and steps. That server keeps only the
// first state, the last and the log, so the states between are found by replaying the log.

import type { ActionShape, LogEntry, State } from 'boardgame.io';
import { sidesOf } from '../../../../games/traits';
import { habitsAfter } from '../../../../protocol/awaited';
import type { StockMatch } from '../../../../protocol/import';
import { asJson } from '../../../../protocol/json';
import type { Limits } from '../../../../protocol/limits';
import { attempt } from '../../../../protocol/trials';
import type { HostedGame } from '../../hosted-game';
import { playOf } from './export';
import type { MatchHeader, Occupant, StepLink, StepReader, StoredStep } from './model';
import { toStored } from './size';

/** The game, as it is now, does not play a match's log to its stored state. */
export class ReplayMismatch extends Error {}

/** JSON that is the same for equal values. A database may give an object's keys in any order. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, member: unknown) =>
    typeof member === 'object' && member !== null && !Array.isArray(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );
}

/** Each step's entries, by the id of the state before it. A crash may have left later ones. */
export function entriesByStep({ state, log = [] }: StockMatch): LogEntry[][] {
  const steps = Array.from({ length: state._stateID }, (): LogEntry[] => []);
  for (const entry of log) steps[entry._stateID]?.push(entry);
  return steps;
}

/** The match's time to expiry counts from `now`, however old it is. */
export function headerOf(
  game: HostedGame,
  { metadata, state, log = [] }: StockMatch,
  { matchID, seats, now }: { matchID: string; seats: Occupant[]; now: number },
): MatchHeader {
  const ids = Object.keys(seats);
  const maker = ids.find((id) => seats[Number(id)].credentialsHash !== undefined);
  const free = ids.filter((id) => seats[Number(id)].name === undefined);
  const left = free.filter(
    (id) => maker && log.some((each) => each.action.payload.playerID === id),
  );
  const hasStarted = free.length === left.length || state.ctx.gameover !== undefined;
  return {
    matchID,
    gameName: game.name,
    // An SQL store gives null for what was never set.
    unlisted: Boolean(metadata.unlisted),
    setupData: metadata.setupData ?? undefined,
    nextMatchID: metadata.nextMatchID ?? undefined,
    seats,
    maker,
    former: left.length > 0 ? left.map((seat) => ({ seat, until: state._stateID })) : undefined,
    createdAt: metadata.createdAt,
    startedAt: hasStarted ? metadata.createdAt : undefined,
    reopenedAt: now,
    activeAt: now,
    series: sidesOf(game, state).map(() => 0),
    lastOffers: [],
  };
}

/** The action that a step's entries came from. The log does not say who sent an event. */
function actionOf(entries: LogEntry[], { ctx }: State) {
  const { type, payload } = (entries.find(({ automatic }) => !automatic) ?? entries[0]).action;
  return { type, payload: { ...payload, playerID: payload.playerID ?? ctx.currentPlayer } };
}

function linkOf(before: StoredStep, after: State, entries: LogEntry[], read: StepReader): StepLink {
  const { type, payload } = actionOf(entries, before.state);
  const from = before.state._stateID;
  if (type === 'UNDO') return { ...read(before.link.from!).link, redo: from };
  if (type === 'REDO') return read(before.link.redo!).link;
  const link = { origin: from + 1, from, by: payload.playerID, sameTurn: after._undo.length > 1 };
  if (type === 'MAKE_MOVE') return { ...link, move: payload.type! };
  if (type !== 'GAME_EVENT') return { origin: from + 1, from };
  return { ...link, event: { name: payload.type!, args: [payload.args ?? []].flat() } };
}

/**
 * The match's steps, one at a time, since together they may not fit in memory. The last has the
 * stored state. With `read`, which gives the steps so far, the others are replayed, and this throws
 * `ReplayMismatch` if that fails. Without it they only hold their log entries: see `knownFrom`.
 */
export function* stepsOf(
  game: HostedGame,
  stock: StockMatch,
  limits: Limits,
  read?: StepReader,
): Generator<StoredStep> {
  const { state: last, initialState = last, metadata } = stock;
  const stored = (state: State, _stateID: number) =>
    toStored({ ...(_stateID === last._stateID ? last : state), _stateID }, limits).state;
  const times = { at: metadata.updatedAt, readyAt: metadata.updatedAt };
  let state = initialState;
  let step: StoredStep = {
    state: stored(state, 0),
    log: [],
    link: { origin: 0 },
    moved: [],
    ...times,
  };
  yield step;
  for (const [from, log] of entriesByStep(stock).entries()) {
    const before = step;
    step = { ...before, state: stored(state, from + 1), log, link: { origin: from + 1 } };
    if (read) {
      // Copies, because boardgame.io writes into `ctx` and `plugins`, and a move into its arguments.
      const { ctx, plugins } = state;
      const action = () => asJson(actionOf(log, before.state)) as ActionShape.Any;
      const after = attempt(() => game.reduce({ ...state, ...asJson({ ctx, plugins }) }, action()));
      if (after?._stateID !== from + 1) throw new ReplayMismatch();
      step.link = linkOf(before, (state = after), log, read);
      step.state = stored(state, from + 1);
      const play = playOf(step);
      step.habits = play && habitsAfter(game.written, before.habits, [before.state, state], play);
    }
    const mover = step.link.by ?? log.at(0)?.action.payload.playerID;
    if (mover && !step.moved.includes(mover)) step.moved = [...step.moved, mover];
    yield step;
  }
  const [reached, wanted] = [state, last].map(({ G, ctx }) => sortedJson({ G, ctx }));
  if (read && last._stateID > 0 && reached !== wanted) throw new ReplayMismatch();
}
