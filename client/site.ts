// `tavolo/site`: `defineSite`, and the contracts that a game fills in. It runs anywhere, so rules and
// bots may import it too. What only a page can run is in `tavolo/ui`.

export { defineSite, type GameEntry, type GameWords, type SiteConfig } from '../protocol/site';
export { badField, type FieldProblem, type Parsed } from '../games/parse';
export type { Analyst, Chances, Effort, Evaluation, Judgement, PlayedMove } from '../games/analyst';
export type { Mistake, Puzzle, PuzzleJudge, Verdict } from '../games/puzzles';
export type { MoveReview } from '../games/reviewer';
export type { Level, Strategy } from '../games/strategy';
export type { Move, Outcome, Position, Problem, TableGame, TableTraits } from '../games/traits';
export type { Preset } from '../protocol/presets';
export type { Step } from '../protocol/record';
export type {
  BoardProps,
  CardParts,
  GameOption,
  Intent,
  MatchParts,
  Playout,
  Reading,
  Setup,
  ViewParts,
} from './games/contract';
export type { Activity, Learning, PuzzleSet, StrategyLesson } from './games/learning';
export type { Idea, ReviewBoardProps, ReviewMarks, ReviewView } from './games/review';
