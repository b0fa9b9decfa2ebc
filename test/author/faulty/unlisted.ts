// Games without `ai.enumerate`, whose moves `tavolo check` must guess.
import type { Game, Move } from 'boardgame.io';
import { INVALID_MOVE } from 'boardgame.io/core';

const isAmount = (amount) => [1, 2, 3].includes(amount);
const add: Move = ({ G }, amount) => (isAmount(amount) ? void (G.total += amount) : INVALID_MOVE);

/** The first to reach 20 wins. */
function race(moves: Game['moves'], changes: Game = {}): Game {
  return {
    setup: () => ({ total: 0, cells: [0, 0, 0] }),
    moves,
    turn: { maxMoves: 1 },
    endIf: ({ G, ctx }) => G.total >= 20 && { winner: ctx.currentPlayer },
    ...changes,
  };
}

const SIGNS = ['rock', 'paper', 'scissors'];
const isSquare = (at) => [at?.x, at?.y].every((n) => Number.isInteger(n) && n >= 0 && n < 8);

/** Sound. Its phases take a card of one's hand, a word from both seats at once, squares and a list. */
export const course: Game = {
  setup: ({ random }) => ({
    hands: [0, 1].map(() => [0, 1].map(() => `card${random.Die(1e6)}`)),
    signs: {},
    king: { x: 4, y: 4 },
  }),
  playerView: ({ G, playerID }) => ({ king: G.king, hand: G.hands[playerID!] }),
  turn: { maxMoves: 1 },
  phases: {
    cards: {
      start: true,
      next: 'signs',
      endIf: ({ G }) => G.hands.flat().length === 0,
      moves: {
        lay({ G, playerID }, id) {
          if (!G.hands[playerID].includes(id)) return INVALID_MOVE;
          G.hands[playerID] = G.hands[playerID].filter((card) => card !== id);
        },
      },
    },
    signs: {
      next: 'walk',
      endIf: ({ G }) => Object.keys(G.signs).length === 2,
      turn: {
        activePlayers: { all: 'choose', minMoves: 1, maxMoves: 1 },
        stages: {
          choose: {
            moves: {
              show: ({ G, playerID }, it) =>
                SIGNS.includes(it) ? void (G.signs[playerID] = it) : INVALID_MOVE,
            },
          },
        },
      },
    },
    walk: {
      next: 'last',
      moves: {
        step({ G, events }, from, to) {
          const { x, y } = from ?? {};
          if (x !== G.king.x || y !== G.king.y || !isSquare(to)) return INVALID_MOVE;
          if (Math.abs(to.x - x) + Math.abs(to.y - y) !== 1) return INVALID_MOVE;
          G.king = { x: to.x, y: to.y };
          events.endPhase();
        },
      },
    },
    last: {
      moves: {
        pair: ({ events }, two) =>
          Array.isArray(two) && two.length === 2 && two.every(isAmount)
            ? events.endGame({ draw: true })
            : INVALID_MOVE,
      },
    },
  },
};

/** Sound. A turn has one move, and then its player must send an event. */
export const endsTurns = race(
  { add: (context, amount) => (context.ctx.numMoves ? INVALID_MOVE : add(context, amount)) },
  { turn: {}, events: { endTurn: true } },
);

/** Sound, though no guess opens it. */
export const locked = race({
  open: ({ G }, code) => (code === 7 ** 7 ? void (G.total += 10) : INVALID_MOVE),
});

export const lockedLater = race({
  go: (context, code) =>
    context.G.total < 5 ? add(context, code) : (locked.moves!.open as Function)(context, code),
});

export const broken = race({ go: ({ G }) => void (G.missing.n += 1) });

export const trusts = race({
  add,
  mark: ({ G }, cell) => void (G.cells[cell] = 1),
  peek: ({ G }, cell) => void G.cells[cell].toFixed(),
  bid: ({ G }, amount) =>
    Number.isInteger(amount) && amount < 9 ? void (G.bid = amount) : INVALID_MOVE,
});

/** Its hook fails only on a suit that no board would send. */
export const trustsUntilLater = race(
  { call: ({ G }, suit) => ({ ...G, suit, total: G.total + 1 }) },
  {
    turn: {
      maxMoves: 1,
      onBegin: ({ G }) => void (G.left = G.total > 3 && { '♠': [] }[G.suit]!.length),
    },
  },
);

/** Sound. Its rules would fail at an event that no player may send. */
export const neverPasses = race(
  { add: (context, amount) => (context.ctx.numMoves ? INVALID_MOVE : add(context, amount)) },
  { turn: { onEnd: ({ G }) => void (G.missing.n += 1) } },
);

export const hookThrows = race(
  { add },
  { turn: { maxMoves: 1, onEnd: ({ G }) => void (G.n = G.total > 5 && G.missing.n) } },
);

export const keepsBadly = race({
  add,
  roll: ({ G }, _sides) => void (G.die = Math.random()),
  note: ({ G }) => void (G.seen = new Set()),
});

export const stuck = race({ step: ({ G }) => (G.total < 3 ? void (G.total += 1) : INVALID_MOVE) });

/** Each seat hides a number. `tell` may pass it on. */
function hiding(
  redact: boolean | undefined,
  tell = (_context, _amount) => {},
  changes: Game = {},
): Game {
  function move(context, amount) {
    if (!isAmount(amount)) return INVALID_MOVE;
    context.G.hidden[context.playerID] = amount;
    context.G.total += 2;
    tell(context, amount);
  }
  return race(
    { hide: { move, redact } },
    {
      setup: ({ random }) => ({ total: 0, hidden: {}, deck: random.Shuffle([1, 2, 3, 4, 5, 6]) }),
      playerView: ({ G, playerID }) => ({
        ...G,
        deck: [],
        hidden: { [playerID!]: G.hidden[playerID!] },
      }),
      ...changes,
    },
  );
}

const memo = {
  name: 'memo',
  setup: () => ({}),
  api: ({ data }) => ({ ...data }),
  flush: ({ api }) => ({ ...api }),
};
const remember = (context, amount) => void (context.memo.last = amount);

export const discreet = hiding(undefined, ({ log, random }) => log.setMetadata(random.D6()));
export const open = hiding(false, ({ G }, amount) => void (G.last = amount));
export const discreetPlugin = hiding(undefined, remember, {
  plugins: [{ ...memo, playerView: () => ({}) }],
});
export const tellsArguments = hiding(false);
export const tellsMetadata = hiding(undefined, ({ log }, amount) =>
  log.setMetadata(`hid ${amount}`),
);
export const tellsPlugin = hiding(undefined, remember, { plugins: [memo] });
export const tellsResult = hiding(undefined, undefined, {
  endIf: ({ G }) => G.total >= 4 && { winner: '0', top: G.deck[0] },
});
