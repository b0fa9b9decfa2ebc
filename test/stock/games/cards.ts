import { INVALID_MOVE } from 'boardgame.io/core';
import { secretOf, SEED } from './secrets';
import { bySeat, move, type TestGame } from './test-game';

interface Cards {
  deck: string[];
  hands: Record<string, string[]>;
  pile: number[];
  dice: number[];
}

const valueOf = (card: string) => Number(card.split('>')[1]);

/** Hidden hands and a hidden deck: `playerView`, the random plugin, `client: false`, `redact`. */
export const cards: TestGame<Cards> = {
  game: {
    name: 'cards',
    seed: SEED,
    minPlayers: 1,
    maxPlayers: 6,
    validateSetupData: (setupData) =>
      setupData?.deck > 52 ? 'A deck has at most 52 cards' : undefined,
    setup: ({ ctx, random }, setupData) => ({
      deck: random.Shuffle(
        Array.from({ length: setupData?.deck ?? 12 }, (_, value) => secretOf('server', value)),
      ),
      hands: bySeat(ctx, (seat) => [secretOf(seat, random.Die(50))]),
      pile: [],
      dice: [],
    }),
    playerView: ({ G, playerID }) => ({
      ...G,
      deck: G.deck.map(() => 'back'),
      hands: Object.fromEntries(
        Object.entries(G.hands).map(([seat, hand]) => [
          seat,
          seat === playerID ? hand : hand.map(() => 'back'),
        ]),
      ),
    }),
    moves: {
      draw: {
        client: false,
        move({ G, playerID }) {
          G.hands[playerID].push(secretOf(playerID, valueOf(G.deck.pop()!)));
        },
      },
      play({ G, playerID }, index: number) {
        if (!(index in G.hands[playerID])) return INVALID_MOVE;
        G.pile.push(valueOf(G.hands[playerID].splice(index, 1)[0]));
      },
      bury: {
        client: false,
        redact: true,
        move({ G, playerID, random }, card: string) {
          if (!G.hands[playerID].includes(card)) return INVALID_MOVE;
          G.hands[playerID] = G.hands[playerID].filter((held) => held !== card);
          G.deck = random.Shuffle([...G.deck, secretOf('server', valueOf(card))]);
        },
      },
      // The client runs this move too, but drops its result because it used the dice.
      roll({ G, random }) {
        G.dice = random.D6(2);
      },
    },
    turn: { maxMoves: 2 },
    endIf: ({ G, ctx }) => (G.deck.length === 0 ? { winner: ctx.currentPlayer } : undefined),
  },

  candidates: ({ G, playerID, pick }) => [
    move('draw'),
    move('draw'),
    move('roll'),
    move('play', pick([0, 1, 9])),
    move('bury', pick([...G.hands[playerID], secretOf(playerID, 'forged')])),
    { ...move('draw'), stale: true },
  ],
};
