// Puzzles for the Nim of docs/making-games/add-a-game.md, copied beside its files.
import type { Learning } from 'tavolo/site';

const puzzle = {
  id: 'first',
  goal: 'win',
  moves: 1,
  rating: 800,
  setupData: {},
  solution: 1,
} as const;

export default {
  puzzles: {
    list: [puzzle],
    lessons: () => [{ title: 'Fours', paragraphs: ['Count in fours.'], puzzle, moral: 'Twelve.' }],
    explainGoal: () => 'Find the only good start.',
    startJudge: () => new Worker(new URL('./judge.ts', import.meta.url), { type: 'module' }),
    Picture: () => <svg />,
  },
} satisfies Learning<unknown>;
