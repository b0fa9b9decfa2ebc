// The soak's game with secrets: four sides, each with a hand that nobody else may see.

import type { PlayerID } from 'boardgame.io';
import type { TableGame } from '../../../games/traits';

export interface SecretsState {
  deck: string[];
  /** Empty for any seat but the viewer's. */
  hands: string[][];
  /** Public, and follows from every argument so far: it shows a wrong move without showing the move. */
  checksum: number;
}

const TURNS = 24;

/** Every secret names its owner, so that any text can be searched for other people's. */
const secretOf = (owner: string, serial: number): string => `secret-${owner}-${serial}`;

/** The secrets in a text that the viewer must not know. A spectator has no seat. */
export function leaksIn(text: string, viewer?: PlayerID): string[] {
  const secrets = [...text.matchAll(/secret-(\w+)-\d+/g)];
  return secrets.filter(([, owner]) => owner !== viewer).map(([secret]) => secret);
}

export const Secrets: TableGame<SecretsState> = {
  name: 'secrets',
  minPlayers: 4,
  maxPlayers: 4,
  setup: ({ ctx, random }) => ({
    deck: ctx.playOrder.map(() => secretOf('deck', random.Die(1000))),
    hands: ctx.playOrder.map((seat) => [secretOf(seat, random.Die(1000))]),
    checksum: 0,
  }),
  playerView: ({ G, playerID }) => ({
    ...G,
    deck: [],
    hands: G.hands.map((hand, seat) => (`${seat}` === playerID ? hand : [])),
  }),
  moves: {
    keep: {
      client: false,
      move({ G, playerID, random }, card: string) {
        G.hands[Number(playerID)].push(card);
        G.deck = random.Shuffle(G.deck);
        G.checksum = (G.checksum * 31 + Number(card.split('-').at(-1))) % 1_000_003;
      },
    },
  },
  turn: { maxMoves: 1 },
  endIf: ({ G, ctx }) => ctx.turn > TURNS && { winner: `${G.checksum % ctx.numPlayers}` },
  ai: {
    enumerate: (_G, { turn }, seat) =>
      [1, 2, 3].map((choice) => ({ move: 'keep', args: [secretOf(seat, turn * 10 + choice)] })),
  },
  table: { onTimeout: 'end' },
};
