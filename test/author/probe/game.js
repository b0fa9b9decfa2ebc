// A game with a die and a secret, whose board shows all that it is given.
export default {
  name: 'probe',
  seed: 'fixed',
  setup: () => ({ rolled: null, hands: ['a', 'b'] }),
  moves: {
    roll({ G, random }) {
      G.rolled = random.D6();
    },
    clear({ G }) {
      G.rolled = 0;
    },
  },
  playerView: ({ G, playerID }) => ({ ...G, hands: [G.hands[playerID] ?? null] }),
};
