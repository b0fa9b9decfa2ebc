import { useSignal } from '@preact/signals';
import type { FunctionComponent, VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { MatchRecord } from '../../../protocol/record';
import { GameContext, type LoadedGame, useGame } from '../../games/context';
import { botLevelsOf, type GameCard } from '../../games/contract';
import { openSavedGame } from '../../records/open-saved';
import { findRunningMatch } from '../../records/running-matches';
import type { Visit } from '../visit';
import type { BotCalls } from '../../session/bot.worker';
import { LocalSession } from '../../session/local-session';
import { Button } from '../../ui/Button';
import { connectWorker } from '../../web-worker';
import { runningMatches, watchRunningMatches } from '../../storage/running-matches';
import {
  type SavedGame,
  savedGames,
  saveNewGame,
  updateGame,
  watchGames,
} from '../../storage/saved-games';
import { Await } from '../../ui/Await';
import { LoadingPage, NotFound, Notice } from '../../ui/Page';
import { Embedded, takeEmbedded } from '../../ui/Embedded';
import { useLoaded } from '../../ui/use-loaded';
import { cleanQuery, parseGameLink } from './game-link';
import { LocalMatchView } from './LocalMatchView';
import { withLastNames } from './names';
import { asNewGame } from './next-game';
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
  const bots = useMemo(() => connectWorker<BotCalls>(startBots), []);
  const session: LocalSession = useMemo(
    () =>
      new LocalSession({
        game: view.game,
        ...saved,
        playedAs: saved.online?.playerID,
        bots,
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
    addEventListener('focus', () => session.bots.askToMove(), leaving);
    // Its script arrives while the player thinks about the first move.
    if (session.players.some(({ bot }) => bot) && !session.cursor.over.value) bots.warmUp();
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

/** The parameters that describe a game, and how to add its id to them, so that a reload resumes it. */
function useAddress() {
  const { card, view } = useGame();
  const { path, query, route } = useLocation();
  const { saved: id, debug, ...description } = cleanQuery(view, query, card.options());
  function addID(saved: string): void {
    const search = new URLSearchParams({ ...description, saved });
    route(`${path}?${search}${debug === undefined ? '' : '&debug'}`, true);
  }
  return { id: id as string | undefined, description, addID };
}

const DEAL_ID = 'embedded-deal';

/**
 * Saves the game that the address describes. A prerendered page only shows it, and hands over its
 * first step, so that a game that starts by chance keeps the deal that was shown.
 */
function start(card: GameCard, record: MatchRecord): { id: string; saved: SavedGame } {
  const steps = (takeEmbedded(DEAL_ID) as MatchRecord['steps'] | null) ?? record.steps;
  const saved = asNewGame(card, withLastNames({ ...record, steps }));
  return { id: import.meta.env.PRERENDER ? '' : saveNewGame(saved).id, saved };
}

/** An address that describes no game resumes the last unfinished one, or else starts the usual one. */
function LastGame({ usual }: { usual: MatchRecord }): VNode {
  const game = useGame();
  const { addID } = useAddress();
  const last = useLoaded(() => lastUnfinished(game));
  useEffect(() => {
    if ('value' in last) addID(last.value ?? start(game.card, usual).id);
  }, [last]);
  return <LoadingPage />;
}

function AddressedGame(): VNode {
  const { card, view } = useGame();
  const { url } = useLocation();
  const { id: given, description, addID } = useAddress();
  const [deletedID, setDeletedID] = useState<string>();
  const link = given === undefined ? parseGameLink(card, view, description) : undefined;
  const record = link && 'value' in link ? link.value : undefined;

  // A new game is shown at once, and stays while its id is added to the address.
  const isDescribed = Object.keys(description).length > 0;
  const started = useMemo(() => (record && isDescribed ? start(card, record) : undefined), [url]);
  useLayoutEffect(() => started && addID(started.id), [started]);
  const fresh = useRef(started);
  if (started || given !== fresh.current?.id) fresh.current = started;

  if (link && 'error' in link) return <Notice title={text().badLink} detail={link.error} />;
  const id = given ?? started?.id;
  if (id === undefined) return <LastGame usual={record!} />;
  if (id === deletedID) return <MissingGame description={description} why={text().deleted} />;
  const show = (saved: SavedGame): VNode => (
    <>
      <OpenGame key={id} id={id} saved={saved} onDeleted={() => setDeletedID(id)} />
      {import.meta.env.PRERENDER && <Embedded id={DEAL_ID} data={saved.record.steps} />}
    </>
  );
  if (fresh.current) return show(fresh.current.saved);
  return (
    <Await key={id} load={() => openSavedGame(view, id)}>
      {(saved) => {
        if (!saved) return <MissingGame description={description} why={text().goneWhy} />;
        if ('error' in saved) return <Notice title={text().damaged} detail={saved.error} />;
        return show(saved.value);
      }}
    </Await>
  );
}

export function open({ game }: Visit): FunctionComponent {
  if (!game) return NotFound;
  return () => (
    <GameContext.Provider value={game}>
      <AddressedGame />
    </GameContext.Provider>
  );
}
