import type { Game } from 'boardgame.io';
import { ActivePlayers, INVALID_MOVE, PlayerView } from 'boardgame.io/core';
import type { TableGame } from '../../../games/traits';

/** Players add to a total in turn. A move can also end the game, take time to show, or fail. */
export const Tally: TableGame<{ total: number; showMs: number }, { start?: number }> = {
  name: 'tally',
  minPlayers: 1,
  maxPlayers: 4,
  validateSetupData: (data) => ((data?.start ?? 0) < 0 ? 'start must not be negative' : undefined),
  setup: (_, data) => ({ total: data?.start ?? 0, showMs: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    add({ G }, amount: number, showMs = 0) {
      if (!Number.isInteger(amount) || amount < 1) return INVALID_MOVE;
      return { total: G.total + amount, showMs: Number.isInteger(showMs) ? showMs : 0 };
    },
    pass() {},
    finish: ({ events }, outcome) => events.endGame(outcome),
    skip: ({ events }) => events.setPhase('missing'),
    crash: {
      client: false,
      move({ log }) {
        log.setMetadata('left behind');
        throw new Error('a bug in the game');
      },
    },
  },
  table: {
    sides: (numPlayers) =>
      numPlayers === 4
        ? [
            ['0', '2'],
            ['1', '3'],
          ]
        : Array.from({ length: numPlayers }, (_, seat) => [`${seat}`]),
    takebacks: true,
    playoutMs: (G) => G.showMs,
    windUpMs: 7,
    standing: ({ total }) => ({ total }),
    checkMove: () => ({ code: 'not-positive', message: 'Add a positive whole number' }),
  },
};

/** Turns go on until the player ends them, and may be undone. */
export const Sketch: Game<{ last: string; strokes: number }> = {
  name: 'sketch',
  disableUndo: false,
  events: { endTurn: true, endGame: false },
  setup: () => ({ last: '', strokes: 0 }),
  moves: {
    draw: ({ G }, last: string) => ({ last, strokes: G.strokes + 1 }),
    ink: { undoable: false, move: ({ G }) => ({ ...G, last: 'ink' }) },
  },
};

interface AuctionState {
  secret: string;
  players: Record<string, { card: string; bid?: string }>;
  bids: number;
}

/** The bid of seat 0 that breaks the game's `playerView`. */
export const UNVIEWABLE = 'unviewable';

/** Everybody bids at once, in secret, holding a card that only they see. */
export const Auction: Game<AuctionState> = {
  name: 'auction',
  minPlayers: 2,
  setup: ({ ctx, random }) => ({
    secret: `deck-${random.Number()}`,
    players: Object.fromEntries(
      ctx.playOrder.map((seat) => [seat, { card: `card-${seat}-${random.Number()}` }]),
    ),
    bids: 0,
  }),
  playerView(context) {
    if (context.G.players['0'].bid === UNVIEWABLE) throw new Error('a bug in the view');
    return PlayerView.STRIP_SECRETS(context);
  },
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    bid: {
      client: false,
      redact: true,
      ignoreStaleStateID: true,
      move({ G, playerID }, bid: string) {
        G.players[playerID].bid = bid;
        G.bids++;
      },
    },
  },
};

/** At this level, Tally's bot makes an illegal move. */
export const BROKEN_BOT_LEVEL = 9;

class Deck {}

const VALUES = { infinity: Infinity, set: new Set([1]), deck: new Deck(), bigint: 1n, none: 0 };

/** Has the mistakes that authors make. Its view reads a seat's hand, even for a spectator. */
export const Careless: Game = {
  name: 'careless',
  setup: (_, data) => ({ hands: [[1], [2]], best: { score: VALUES[data?.start ?? 'none'] } }),
  playerView: ({ G, playerID }) => (G.dealt ? { ...G, hands: [...G.hands[playerID!]] } : G),
  moves: {
    keep: { client: false, move: ({ G }, kind) => void (G.best.score = VALUES[kind]) },
    deal: { client: false, move: ({ G }) => void (G.dealt = true) },
  },
};

/** Whoever takes the last stone wins. It lists more moves than it takes. */
export const Nim: Game<{ stones: number }> = {
  name: 'nim',
  setup: (_, data) => ({ stones: data?.stones ?? 7 }),
  turn: { maxMoves: 1 },
  moves: {
    take: ({ G }, count) =>
      count > Math.min(G.stones, 3) ? INVALID_MOVE : { stones: G.stones - count },
  },
  endIf: ({ G, ctx }) => G.stones === 0 && { winner: ctx.currentPlayer },
  ai: { enumerate: () => [1, 2, 3, 4, 5].map((count) => ({ move: 'take', args: [count] })) },
};

/** With a `playerView`, its bots cannot try a move out before they make it. */
export const HiddenNim: Game = { ...Nim, name: 'hidden-nim', playerView: ({ G }) => G };
