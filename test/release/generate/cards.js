// A game with secrets in its state, its dice and a move's arguments, which goes on without a seat.
const ROUNDS = 10;

export const Cards = {
  name: 'cards',
  minPlayers: 2,
  maxPlayers: 4,
  setup: ({ ctx, random }) => ({
    hands: Array.from({ length: ctx.numPlayers }, () => [random.Die(999), random.Die(999)]),
    notes: Array(ctx.numPlayers).fill(null),
    scores: Array(ctx.numPlayers).fill(0),
  }),
  playerView: ({ G, playerID }) => {
    const own = (value, seat) => (`${seat}` === playerID ? value : null);
    return { ...G, hands: G.hands.map(own), notes: G.notes.map(own) };
  },
  moves: {
    play: {
      client: false,
      redact: false,
      move({ G, playerID, random }, index) {
        G.scores[playerID] += G.hands[playerID][index];
        G.hands[playerID][index] = random.Die(999);
      },
    },
    note: {
      redact: true,
      move({ G, playerID }, text) {
        G.notes[playerID] = text;
      },
    },
    skip() {},
  },
  turn: { maxMoves: 1 },
  endIf({ G, ctx }) {
    if (ctx.turn <= ROUNDS * ctx.numPlayers) return undefined;
    return { winner: `${G.scores.indexOf(Math.max(...G.scores))}` };
  },
  table: { onResign: { move: 'skip' } },
};
