import type { PlayerID, State } from 'boardgame.io';
import { RandomBot } from 'boardgame.io/ai';
import { CreateGameReducer, InitializeGame } from 'boardgame.io/internal';
import { sidesOf, winnersOf, type Outcome, type TableGame } from '../../games/traits';
import type { ArenaBot } from '../../cli/solve/bots';
import { cpuMs } from '../harness/report';

/** Two bots that never score would play Carrom for ever. */
const MAX_MOVES = 5000;

export interface GameSettings {
  game: TableGame;
  numPlayers: number;
  setupData: Record<string, unknown>;
  /** How many random moves open each phase, which in Ringo is a leg. */
  openingMoves: number;
}

/** A move that a bot chose, and the CPU time that it took. */
export interface TimedMove {
  /** The index of the side that moved. */
  side: number;
  before: State;
  after: State;
  cpuMs: number;
}

/** One whole game between two sides. */
export interface PlayedGame {
  /** The side that won, if one did. */
  winner?: number;
  reason: string;
  /** The moves that the bots chose. */
  moves: TimedMove[];
}

/** Plays one game to its end. `entrants` take the sides in order, and the last takes any further ones. */
export async function playGame(
  { game, numPlayers, setupData, openingMoves }: GameSettings,
  entrants: ArenaBot[],
  seed: string,
): Promise<PlayedGame> {
  const seeded = { ...game, seed };
  const reducer = CreateGameReducer({ game: seeded });
  let state: State = InitializeGame({ game: seeded, numPlayers, setupData });
  const sides = sidesOf(game, state);
  const sideOf = (seat: PlayerID): number => sides.findIndex((seats) => seats.includes(seat));
  const seated = sides.map((_, side) => entrants[Math.min(side, entrants.length - 1)]);
  const bots = seated.map((entrant, side) => entrant.create(`${seed}/${side}`));
  const moves: TimedMove[] = [];

  while (state.ctx.gameover === undefined && moves.length < MAX_MOVES) {
    const { phase } = state.ctx;
    // Every phase gets the same opening, so that both legs of a fair match start alike.
    const opener = new RandomBot({ enumerate: game.ai?.enumerate ?? (() => []), seed });
    for (let move = 0; state.ctx.phase === phase && moves.length < MAX_MOVES; move++) {
      const before = state;
      const seat = before.ctx.currentPlayer;
      const side = sideOf(seat);
      const start = cpuMs();
      const { action } = await (move < openingMoves ? opener : bots[side]).play(before, seat);
      const usedMs = cpuMs() - start;
      state = reducer(before, action);
      if (state._stateID === before._stateID) {
        const made = JSON.stringify(action.payload.args);
        throw new Error(`${seated[side].name} made the illegal move ${made} with seed ${seed}`);
      }
      if (move >= openingMoves) moves.push({ side, before, after: state, cpuMs: usedMs });
      if (state.ctx.gameover !== undefined) break;
    }
  }

  const outcome: Outcome = state.ctx.gameover ?? { draw: true, reason: 'unfinished' };
  const winner = winnersOf(outcome).map(sideOf).at(0);
  return { winner, reason: outcome.reason, moves };
}
