// A match with nothing filtered out, for the host's owner.

import { EXPORT_VERSION, type MatchExport, type SeatPlay } from '../../../../protocol/export';
import { playersAt } from '../../../../protocol/record';
import type { MatchState, StepReader, StoredStep } from './model';

/** The play that led to a step. Nothing for the setup, or for an ending by the table. */
export function playOf({ log, link }: StoredStep): SeatPlay | undefined {
  const action = log.at(0)?.action;
  if (action?.type === 'UNDO') return { type: 'undo', playerID: action.payload.playerID };
  if (action?.type === 'REDO') return { type: 'redo', playerID: action.payload.playerID };
  if (link.by === undefined) return undefined;
  const { type: name, args } = action?.payload ?? {};
  if (link.move !== undefined)
    return { type: 'move', name: link.move, args: args ?? [], playerID: link.by };
  // An older step has only what boardgame.io logged of its event.
  const event = link.event ?? { name: name ?? '', args: [args ?? []].flat() };
  return { type: 'event', ...event, playerID: link.by };
}

/** The JSON of a `MatchExport`, a step at a time: it can be far larger than an object's memory. */
export function* exportJson(
  { game, header, step: latest }: MatchState,
  read: StepReader,
): Generator<string> {
  const lastID = latest.state._stateID;
  const head: Omit<MatchExport, 'steps'> = {
    format: 'tavolo-export',
    version: EXPORT_VERSION,
    game: game.name,
    numPlayers: header.seats.length,
    setupData: header.setupData,
    seed: latest.state.plugins.random.data.seed,
    matchID: header.matchID,
    players: playersAt(header, lastID),
  };
  yield `${JSON.stringify(head).slice(0, -1)},"steps":[`;
  for (let stateID = 0; stateID <= lastID; stateID++) {
    const step = read(stateID);
    const { G, ctx, plugins } = step.state;
    const isKnown = stateID === 0 || stateID >= (header.knownFrom ?? 0);
    const json = JSON.stringify(isKnown ? { play: playOf(step), state: { G, ctx, plugins } } : {});
    yield stateID === 0 ? json : `,${json}`;
  }
  yield ']}';
}
