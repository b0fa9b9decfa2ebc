import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { MatchRecord } from '../../../protocol/record';
import { findCard } from '../../games';
import { GameContext, type LoadedGame, useGame } from '../../games/context';
import { botLevelsOf } from '../../games/contract';
import { openSavedGame } from '../../records/open-saved';
import { findRunningMatch } from '../../records/running-matches';
import { LocalSession } from '../../session/local-session';
import { Button } from '../../ui/Button';
import { connectWorker } from '../../web-worker';
import { runningMatches, watchRunningMatches } from '../../storage/running-matches';
import { type SavedGame, savedGames, updateGame, watchGames } from '../../storage/saved-games';
import { Await } from '../../ui/Await';
import { NotFound, Notice } from '../../ui/Page';
import { cleanQuery, parseGameLink } from './game-link';
import { LocalMatchView } from './LocalMatchView';
import { withLastNames } from './names';
import { startGame } from './next-game';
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
    if (!(await updateGame(id, { ...saved, record }, view.game))) await followOtherTab();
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
    <Notice title={text().gone} detail={why}>
      {search && <Button look="primary" label={text().startAfresh} href={`${path}?${search}`} />}
    </Notice>
  );
}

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
function NewGame({ description, debug }: NewGameProps): VNode | null {
  const game = useGame();
  const { path, url, route } = useLocation();
  const link = parseGameLink(game.card, game.view, description);

  useEffect(() => {
    if ('error' in link) return undefined;
    const left = new AbortController();
    function open(resumed?: string): void {
      if (left.signal.aborted || 'error' in link) return;
      const saved = resumed ?? startGame(game.card, withLastNames(link.value)).id;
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
