import type { PlayerID, State } from 'boardgame.io';
import { RandomBot } from 'boardgame.io/ai';
import { CreateGameReducer, InitializeGame } from 'boardgame.io/internal';
import { sidesOf, winnersOf, type Outcome, type TableGame } from '../../games/traits';
import type { Contestant } from './contestants';

/** Two bots that never score would play Carrom for ever. */
const MAX_MOVES = 5000;

export interface Conditions {
  game: TableGame;
  numPlayers: number;
  setupData: Record<string, unknown>;
  /** How many random moves open each phase, which in Ringo is a leg. */
  openingMoves: number;
}

export interface Turn {
  /** The index of the side that moved. */
  side: number;
  before: State;
  after: State;
  cpuMs: number;
}

/** One whole game between two sides. */
export interface Bout {
  /** The side that won, if one did. */
  winner?: number;
  reason: string;
  /** The moves that the bots chose. */
  turns: Turn[];
}

export async function playBout(
  { game, numPlayers, setupData, openingMoves }: Conditions,
  contestants: Contestant[],
  seed: string,
): Promise<Bout> {
  const sides = sidesOf(game, numPlayers);
  const sideOf = (seat: PlayerID): number => sides.findIndex((seats) => seats.includes(seat));
  const bots = contestants.map((contestant, side) => contestant.create(`${seed}/${side}`));
  const seeded = { ...game, seed };
  const reducer = CreateGameReducer({ game: seeded });
  let state: State = InitializeGame({ game: seeded, numPlayers, setupData });
  const turns: Turn[] = [];

  while (state.ctx.gameover === undefined && turns.length < MAX_MOVES) {
    const { phase } = state.ctx;
    // Every phase gets the same opening, so that both legs of a fair match start alike.
    const opener = new RandomBot({ enumerate: game.ai?.enumerate ?? (() => []), seed });
    for (let move = 0; state.ctx.phase === phase && turns.length < MAX_MOVES; move++) {
      const before = state;
      const seat = before.ctx.currentPlayer;
      const side = sideOf(seat);
      const start = process.cpuUsage();
      const { action } = await (move < openingMoves ? opener : bots[side]).play(before, seat);
      const { user, system } = process.cpuUsage(start);
      state = reducer(before, action);
      if (state._stateID === before._stateID) {
        const made = JSON.stringify(action.payload.args);
        throw new Error(
          `${contestants[side].name} made the illegal move ${made} with seed ${seed}`,
        );
      }
      if (move >= openingMoves)
        turns.push({ side, before, after: state, cpuMs: (user + system) / 1000 });
      if (state.ctx.gameover !== undefined) break;
    }
  }

  const outcome: Outcome = state.ctx.gameover ?? { draw: true, reason: 'unfinished' };
  const winner = winnersOf(outcome).map(sideOf).at(0);
  return { winner, reason: outcome.reason, turns };
}
