import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect } from 'preact/hooks';
import { useGame, type LoadedGame } from '../../games/context';
import { openSavedGame } from '../../records/open-saved';
import { savedGames } from '../../storage/saved-games';
import { Notice } from '../../ui/Page';
import { parseGameLink } from './game-link';
import { startGame } from './next-game';
import { text } from './text';

async function lastUnfinished({ card, view }: LoadedGame): Promise<string | undefined> {
  for (const { id, game, kind, over } of (await savedGames()).games) {
    if (game !== card.name || kind === 'review' || over) continue;
    if ('value' in ((await openSavedGame(view, id)) ?? {})) return id;
  }
  return undefined;
}

interface NewGameProps {
  /** The parameters that describe a game. Without any, the last unfinished game is resumed. */
  description: Record<string, string>;
  debug: boolean;
}

/** Finds or makes the game that the address asks for, and adds its id, so that a reload resumes. */
export function NewGame({ description, debug }: NewGameProps): VNode | null {
  const game = useGame();
  const { path, url, route } = useLocation();
  const link = parseGameLink(game.card, game.view, description);

  useEffect(() => {
    if ('error' in link) return undefined;
    const left = new AbortController();
    function open(resumed?: string): void {
      if (left.signal.aborted || 'error' in link) return;
      const saved = resumed ?? startGame(game.card, link.value).id;
      route(
        `${path}?${new URLSearchParams({ ...description, saved })}${debug ? '&debug' : ''}`,
        true,
      );
    }
    if (Object.keys(description).length > 0) open();
    else void lastUnfinished(game).then(open);
    return () => left.abort();
  }, [url]);

  return 'error' in link ? <Notice title={text().badLink} detail={link.error} /> : null;
}
