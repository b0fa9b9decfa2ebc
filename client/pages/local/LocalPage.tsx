import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso';
import { useEffect, useMemo } from 'preact/hooks';
import { findCard } from '../../games';
import { GameContext, useGame } from '../../games/context';
import { botLevelsOf, type GameView, type Reading } from '../../games/contract';
import { parseRecord } from '../../records/parse-record';
import { BotWorker } from '../../session/bot-worker';
import { LocalSession } from '../../session/local-session';
import {
  loadGame,
  savedGames,
  saveGame,
  saveNewGame,
  watchGame,
  type SavedGame,
} from '../../storage/saved-games';
import { Await } from '../../ui/Await';
import { NotFound, Notice } from '../../ui/Page';
import { cleanQuery } from './clean-query';
import { parseGameLink } from './game-link';
import { LocalMatchView } from './LocalMatchView';
import { text } from './text';

/** A saved game, checked like a record from a file. Nothing if this browser has none by that id. */
function openSavedGame(view: GameView, id: string): Reading<SavedGame> | undefined {
  const saved = loadGame(id);
  if (!saved) return undefined;
  const record = parseRecord(view, saved.record);
  return 'error' in record ? record : { value: { ...saved, record: record.value } };
}

/** Finds or makes the game that the address asks for, and adds its id, so that a reload resumes. */
function NewGame(): VNode | null {
  const { card, view } = useGame();
  const { path, query, route } = useLocation();
  const { saved, debug, ...description } = cleanQuery(view, query, card.options());
  const described = Object.keys(description).length > 0;
  const missing = saved !== undefined && !described;
  const link = parseGameLink(card, view, description);

  function lastUnfinished(): { id: string } | undefined {
    return savedGames()
      .filter(({ game, kind, over }) => game === card.name && kind !== 'review' && !over)
      .find(({ id }) => 'value' in (openSavedGame(view, id) ?? {}));
  }

  useEffect(() => {
    if (missing || 'error' in link) return;
    const { id } = (!described && lastUnfinished()) || saveNewGame({ record: link.value });
    const search = new URLSearchParams({ ...description, saved: id });
    route(`${path}?${search}${debug === undefined ? '' : '&debug'}`, true);
  }, [query]);

  if (missing) return <Notice title={text().gone} detail={text().goneWhy} />;
  return 'error' in link ? <Notice title={text().badLink} detail={link.error} /> : null;
}

function OpenGame({ id, saved }: { id: string; saved: SavedGame }): VNode {
  const { card, view } = useGame();
  const session = useMemo(
    () =>
      new LocalSession({
        game: view.game,
        ...saved,
        bots: new BotWorker(),
        botSeed: id,
        hintLevel: botLevelsOf(card).at(-1),
        save: (record) => saveGame(id, { ...saved, record }),
      }),
    [],
  );

  useEffect(() => {
    function followOtherTab(): void {
      const changed = openSavedGame(view, id);
      if (changed && 'value' in changed) session.follow(changed.value.record);
    }
    const leaving = new AbortController();
    watchGame(id, followOtherTab, leaving.signal);
    // The other tab's bots answer there, unless the person comes back to this one first.
    addEventListener('focus', () => session.askBotToMove(), leaving);
    session.start();
    return () => {
      leaving.abort();
      session.stop();
    };
  }, []);

  return <LocalMatchView session={session} />;
}

function AddressedGame(): VNode {
  const { view } = useGame();
  const id = useLocation().query.saved;
  const saved = useMemo(() => openSavedGame(view, id), [id]);
  if (!saved) return <NewGame />;
  if ('error' in saved) return <Notice title={text().damaged} detail={saved.error} />;
  return <OpenGame key={id} id={id} saved={saved.value} />;
}

export function LocalPage(): VNode {
  const card = findCard(useRoute().params.game);
  if (!card) return <NotFound />;
  return (
    <Await load={async () => ({ card, view: await card.load() })}>
      {(game) => (
        <GameContext.Provider value={game}>
          <AddressedGame />
        </GameContext.Provider>
      )}
    </Await>
  );
}
