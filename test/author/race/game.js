// A game as boardgame.io's tutorials write them: no name, no bot, and a turn that the board ends.
export const StepRace = {
  setup: (_, setupData) => ({ goal: setupData.goal, squares: [0, 0] }),
  moves: {
    step({ G, playerID }, squares) {
      G.squares[playerID] += squares;
    },
  },
  endIf: ({ G, ctx }) => G.squares[ctx.currentPlayer] >= G.goal && { winner: ctx.currentPlayer },
};

export const about = {
  title: 'Hare & <Hound>',
  seats: ['Hare', { en: 'Hound', it: 'Segugio' }],
  options: [{ field: 'goal', label: 'Goal', choices: [6, { value: 20, label: 'Far' }] }],
};
