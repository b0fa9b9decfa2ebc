import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { MatchRecord } from '../../../protocol/record';
import { findCard } from '../../games';
import { GameContext, useGame } from '../../games/context';
import { botLevelsOf } from '../../games/contract';
import { openSavedGame } from '../../records/open-saved';
import { findRunningMatch } from '../../records/running-matches';
import { LocalSession } from '../../session/local-session';
import { connectWorker } from '../../session/web-worker';
import { runningMatches, watchRunningMatches } from '../../storage/running-matches';
import { updateGame, watchGames, type SavedGame } from '../../storage/saved-games';
import { Await } from '../../ui/Await';
import { NotFound, Notice, Page } from '../../ui/Page';
import { text as common } from '../../ui/text';
import { cleanQuery } from './clean-query';
import { LocalMatchView } from './LocalMatchView';
import { NewGame } from './NewGame';
import { text } from './text';

const startBots = (): Worker =>
  new Worker(new URL('../../session/bot.worker.ts', import.meta.url), { type: 'module' });

interface OpenGameProps {
  id: string;
  saved: SavedGame;
  onDeleted: () => void;
}

function OpenGame({ id, saved, onDeleted }: OpenGameProps): VNode {
  const { card, view } = useGame();
  const leaving = useMemo(() => new AbortController(), []);
  const running = useSignal(useMemo(runningMatches, []));
  const session: LocalSession = useMemo(
    () =>
      new LocalSession({
        game: view.game,
        ...saved,
        playedAs: saved.online?.playerID,
        bots: connectWorker(startBots),
        botSeed: id,
        hintLevel: botLevelsOf(card).at(-1),
        findRunningMatch: (record) => findRunningMatch(view, { ...saved, record }, running.value),
        save: (record) => void save(record),
      }),
    [],
  );

  async function followOtherTab(): Promise<void> {
    const changed = await openSavedGame(view, id);
    if (leaving.signal.aborted) return;
    if (!changed) onDeleted();
    else if ('value' in changed) session.follow(changed.value.record);
  }

  /** A tab that was asleep may learn only now that the game was finished or deleted. */
  async function save(record: MatchRecord): Promise<void> {
    if (!(await updateGame(id, { ...saved, record }))) await followOtherTab();
  }

  useEffect(() => {
    watchGames((changed) => changed === id && followOtherTab(), leaving.signal);
    watchRunningMatches(() => (running.value = runningMatches()), leaving.signal);
    // The other tab's bots answer there, unless the person comes back to this one first.
    addEventListener('focus', () => session.askBotToMove(), leaving);
    session.start();
    return () => {
      leaving.abort();
      session.stop();
    };
  }, []);

  return <LocalMatchView session={session} id={id} />;
}

/** An address that was copied from another browser still describes how its game began. */
function MissingGame(props: { description: Record<string, string>; why: string }): VNode {
  const { description, why } = props;
  const search = `${new URLSearchParams(description)}`;
  const { path } = useLocation();
  return (
    <Page title={text().gone}>
      <div class="notice card stack">
        <h1>{text().gone}</h1>
        <p class="soft">{why}</p>
        <div class="row">
          {search && (
            <a class="button primary" href={`${path}?${search}`}>
              {text().startAfresh}
            </a>
          )}
          <a class={search ? 'button' : 'button primary'} href="/">
            {common().home}
          </a>
        </div>
      </div>
    </Page>
  );
}

function AddressedGame(): VNode {
  const { card, view } = useGame();
  const {
    saved: id,
    debug,
    ...description
  } = cleanQuery(view, useLocation().query, card.options());
  const [deletedID, setDeletedID] = useState<string>();
  if (id === undefined) return <NewGame description={description} debug={debug !== undefined} />;
  if (id === deletedID) return <MissingGame description={description} why={text().deleted} />;
  return (
    <Await key={id} load={() => openSavedGame(view, id)}>
      {(saved) => {
        if (!saved) return <MissingGame description={description} why={text().goneWhy} />;
        if ('error' in saved) return <Notice title={text().damaged} detail={saved.error} />;
        return <OpenGame id={id} saved={saved.value} onDeleted={() => setDeletedID(id)} />;
      }}
    </Await>
  );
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
