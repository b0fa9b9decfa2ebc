// Each turn begins with a roll, and players add it to a pot. Whoever overfills it has lost.
export const about = {
  moves: { roll: 'rolls', add: ({ G }) => `adds ${G.die} to the pot` },
  result: ({ G }) => `The pot holds ${G.pot}.`,
};

export const Pot = {
  name: 'pot',
  minPlayers: 2,
  maxPlayers: 4,
  setup: () => ({ pot: 0, die: null }),
  playerView({ G, playerID }) {
    if (playerID === null) throw new Error('Players only');
    return G;
  },
  turn: { onBegin: ({ G }) => void (G.die = null) },
  moves: {
    roll: ({ G }) => void (G.die = 4),
    add: ({ G }, times = 1) => void (G.pot += G.die * times),
  },
  endIf: ({ G, ctx }) => (G.pot > 10 ? { loser: ctx.currentPlayer } : undefined),
};
