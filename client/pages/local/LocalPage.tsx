import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso';
import { useEffect, useMemo } from 'preact/hooks';
import type { GameCard, GameView } from '../../games/contract';
import { cardOf } from '../../games';
import { Await } from '../../ui/Await';
import { NotFound, Notice } from '../../ui/Page';
import { readGameLink } from './link';
import { LocalMatch } from '../../session/local-session';
import { LocalTable } from './LocalTable';
import { loadGame, savedGames, saveNewGame } from '../../storage/saved-games';
import { text } from './text';

interface GameProps {
  card: GameCard;
  view: GameView;
}

/** Finds or makes the game that the address asks for, and adds its id, so that a reload resumes. */
function NewGame({ card, view }: GameProps): VNode | null {
  const { path, query, route } = useLocation();
  const { saved, debug, ...description } = query;
  const described = Object.keys(description).length > 0;
  const lost = saved !== undefined && !described;
  const reading = readGameLink(card, view, description);

  useEffect(() => {
    if (lost || 'error' in reading) return;
    const unfinished = savedGames().find(
      (game) =>
        game.game === card.name && game.kind !== 'review' && !game.over && loadGame(game.id),
    );
    const { id } = (!described && unfinished) || saveNewGame({ record: reading.value });
    const search = new URLSearchParams({ ...description, saved: id });
    route(`${path}?${search}${debug === undefined ? '' : '&debug'}`, true);
  }, [query]);

  if (lost) return <Notice title={text().gone} detail={text().goneWhy} />;
  return 'error' in reading ? <Notice title={text().badLink} detail={reading.error} /> : null;
}

function Game({ card, view }: GameProps): VNode {
  const id = useLocation().query.saved;
  const match = useMemo(() => {
    const saved = loadGame(id);
    return saved?.record.game === card.name ? new LocalMatch(card, view, id, saved) : undefined;
  }, [id]);

  useEffect(() => {
    match?.start();
    return () => match?.stop();
  }, [match]);

  return match ? <LocalTable key={id} match={match} /> : <NewGame card={card} view={view} />;
}

export function LocalPage(): VNode {
  const card = cardOf(useRoute().params.game);
  if (!card) return <NotFound />;
  return <Await load={() => card.load()}>{(view) => <Game card={card} view={view} />}</Await>;
}
