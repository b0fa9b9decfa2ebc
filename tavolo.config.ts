import { defineSite } from 'tavolo/site';

export default defineSite({
  name: 'Tavolo',
  description: 'Play Ringo and Carrom with a friend by link, or against a bot.',
  tagline: { en: 'Traditional table games.', it: 'Giochi da tavolo tradizionali.' },
  public: './client/public',
  games: [
    {
      game: './games/ringo/game.ts',
      bot: './games/ringo/bot/strategy.ts#ringoStrategy',
      analysis: './games/ringo/analysis/index.ts#ringoAnalyst',
      card: './client/games/ringo/card.ts#ringoCard',
      view: './client/games/ringo/view.ts#ringoView',
      rules: './client/games/ringo/rules/Rules.tsx#Rules',
      review: './client/games/ringo/review/index.tsx#reviewView',
      learning: './client/games/ringo/learn/index.tsx#learning',
    },
    {
      game: './games/carrom/game.ts',
      bot: './games/carrom/bot/strategy.ts#carromStrategy',
      analysis: './games/carrom/analysis/index.ts#carromAnalyst',
      card: './client/games/carrom/card.ts#carromCard',
      view: './client/games/carrom/view.ts#carromView',
      rules: './client/games/carrom/rules/Rules.tsx#Rules',
      review: './client/games/carrom/review/index.ts#reviewView',
      learning: './client/games/carrom/learn/index.tsx#learning',
      practice: './client/games/carrom/practice/Practice.tsx#Practice',
    },
  ],
});
