import type { MatchRecord } from '../../protocol/record';
import { forget, recall, store, watch } from './entries';

/** Browsers give a site about five million characters, which the seats of online matches share. */
const MAX_CHARACTERS = 2_500_000;
const MAX_GAMES = 20;

export interface SavedGame {
  record: MatchRecord;
  /** An opened record: it is looked through, not played on. */
  review?: boolean;
}

/** What the home page needs of a saved game, without reading it. */
export interface SavedSummary {
  id: string;
  game: string;
  kind: 'bot' | 'device' | 'review';
  moves: number;
  over: boolean;
  savedAt: number;
  characters: number;
}

/** Newest first. */
export function savedGames(): SavedSummary[] {
  return (recall('games') as SavedSummary[] | undefined) ?? [];
}

export function loadGame(id: string): SavedGame | undefined {
  return recall(`game:${id}`) as SavedGame | undefined;
}

/** Tells of each change that another tab makes to a game. */
export function watchGame(
  id: string,
  listener: (saved: SavedGame) => void,
  until: AbortSignal,
): void {
  function changed(): void {
    const saved = loadGame(id);
    if (saved) listener(saved);
  }
  watch(`game:${id}`, changed, until);
}

function summarise(id: string, saved: SavedGame): SavedSummary {
  const { game, players, steps } = saved.record;
  const opponent = players.some((player) => player.bot) ? 'bot' : 'device';
  return {
    id,
    game,
    kind: saved.review ? 'review' : opponent,
    moves: steps.filter((step) => step.move).length,
    over: steps[steps.length - 1].ctx.gameover !== undefined,
    savedAt: Date.now(),
    characters: JSON.stringify(saved).length,
  };
}

/** Games never begun go first, then finished ones. One in play is never dropped for size. */
function makeRoom(newest: SavedSummary, others: SavedSummary[]): SavedSummary[] {
  const worth = (game: SavedSummary): number => (game.moves === 0 ? 0 : game.over ? 1 : 2);
  const kept = [newest];
  let characters = newest.characters;
  for (const game of others.toSorted((a, b) => worth(b) - worth(a) || b.savedAt - a.savedAt)) {
    characters += game.characters;
    const fits = worth(game) === 2 || characters <= MAX_CHARACTERS;
    if (fits && kept.length < MAX_GAMES) kept.push(game);
    else forget(`game:${game.id}`);
  }
  return [newest, ...others.filter((game) => kept.includes(game))];
}

/** Returns whether the game will survive a reload. */
export function saveGame(id: string, saved: SavedGame): boolean {
  const others = savedGames().filter((game) => game.id !== id);
  store('games', makeRoom(summarise(id, saved), others));
  return store(`game:${id}`, saved);
}

export function saveNewGame(saved: SavedGame): Pick<SavedSummary, 'id' | 'game'> {
  // Not `crypto.randomUUID`, which plain http lacks. The id is no secret.
  const id = Math.random().toString(36).slice(2, 10);
  saveGame(id, saved);
  return { id, game: saved.record.game };
}

export function savedGamePath({ id, game }: Pick<SavedSummary, 'id' | 'game'>): string {
  return `/play/${game}?saved=${id}`;
}
