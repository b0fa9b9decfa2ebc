// One player leads a card, and all the others answer at once, face down. The highest card takes
// the trick and leads the next. Three tricks win.
import type { Game, Move } from 'boardgame.io';
import { INVALID_MOVE } from 'boardgame.io/core';

/** A number from 1 to 48, or `null` for a card that is face down. */
export type Card = number | null;

export interface HighCardState {
  deck: Card[];
  hands: Card[][];
  /** The cards of this trick and of the one before, by seat. */
  trick: Record<string, Card>;
  lastTrick: Record<string, Card>;
  tricksWon: number[];
}

const faceDown = (cards: Card[]): Card[] => cards.map(() => null);

const play: Move<HighCardState> = ({ G, ctx, events, playerID }, card: number) => {
  const hand = G.hands[Number(playerID)];
  if (!hand.includes(card)) return INVALID_MOVE;
  hand[hand.indexOf(card)] = G.deck.pop()!;
  G.trick[playerID] = card;

  if (playerID === ctx.currentPlayer) {
    events.setActivePlayers({ others: 'answer', minMoves: 1, maxMoves: 1 });
  } else if (Object.keys(G.trick).length === ctx.numPlayers) {
    const [winner] = Object.keys(G.trick).sort((a, b) => G.trick[b]! - G.trick[a]!);
    G.tricksWon[Number(winner)]++;
    G.lastTrick = G.trick;
    G.trick = {};
    events.endTurn({ next: winner });
  }
};

export const HighCard: Game<HighCardState> = {
  name: 'high-card',
  minPlayers: 2,
  maxPlayers: 4,
  disableUndo: true,

  setup({ ctx, random }) {
    const deck = random.Shuffle(Array.from({ length: 48 }, (_, index) => index + 1));
    const hands = ctx.playOrder.map(() => deck.splice(0, 3));
    return { deck, hands, trick: {}, lastTrick: {}, tricksWon: hands.map(() => 0) };
  },

  // A client does not know the deck, so it cannot work these moves out for itself.
  moves: { lead: { move: play, client: false, redact: false } },
  turn: {
    stages: {
      answer: {
        moves: { answer: { move: play, client: false } },
      },
    },
  },

  playerView({ G, ctx, playerID }) {
    const hands = G.hands.map((hand, seat) => (`${seat}` === playerID ? hand : faceDown(hand)));
    const trick = { ...G.trick };
    for (const seat in trick)
      if (seat !== playerID && seat !== ctx.currentPlayer) trick[seat] = null;
    return { ...G, deck: faceDown(G.deck), hands, trick };
  },

  endIf({ G }) {
    if (G.tricksWon.includes(3)) return { winner: `${G.tricksWon.indexOf(3)}` };
  },

  ai: {
    enumerate(G, ctx, playerID) {
      const move = playerID === ctx.currentPlayer ? 'lead' : 'answer';
      return G.hands[Number(playerID)].map((card) => ({ move, args: [card] }));
    },
  },
};
