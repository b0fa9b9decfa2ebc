import type { FunctionComponent, VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useRef, useState } from 'preact/hooks';
import { findCard } from '../../games';
import { copiesRefused } from '../../match-list/copy-matches';
import {
  followMatches,
  localGames,
  refreshLocalGames,
  yourMatchRows,
} from '../../match-list/follow';
import type { YourMatch } from '../../match-list/rows';
import { text as listText } from '../../match-list/text';
import { loadPreferences } from '../../storage/preferences';
import { fetchDeviceMatches } from '../../transport/lists';
import { Button } from '../../ui/Button';
import { TransferLink } from '../../ui/TransferLink';
import { Page } from '../../ui/Page';
import { newGamePath } from '../../ui/new-game-path';
import { text as common } from '../../ui/text';
import { useLoaded } from '../../ui/use-loaded';
import { ChangeDialog, type Change } from './ChangeDialog';
import './history.css';
import { HistoryRow } from './HistoryRow';
import { text } from './text';

const PAGE_LENGTH = 30;

/** Every match of this browser's player, local and online. `?game=` keeps those of one game. */
function HistoryPage(): VNode {
  const only = findCard(useLocation().query.game);
  const { value: reported, failed: offline } = useLoaded(fetchDeviceMatches);
  const [, setChanges] = useState(0);
  useEffect(() => followMatches(reported, () => setChanges((count) => count + 1)), [reported]);
  const [length, setLength] = useState(PAGE_LENGTH);
  const [asked, setAsked] = useState<Change>();
  const [report, setReport] = useState<{ message: string; failed: boolean }>();
  const list = useRef<HTMLUListElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  /** The row that gets the focus, after the button that had it has gone. */
  const [focus, setFocus] = useState<{ index: number }>();

  useEffect(() => {
    if (!focus) return;
    const links = [...list.current!.querySelectorAll<HTMLElement>('.match-link')];
    (links[focus.index] ?? links.at(-1) ?? heading.current!).focus();
  }, [focus]);

  const listed = (): YourMatch[] => yourMatchRows().filter(({ card }) => !only || card === only);
  const matches = listed();
  const title = only ? `${only.title}: ${listText().history.toLowerCase()}` : listText().history;

  async function finish({ kind, match }: Change, done: Promise<void>): Promise<void> {
    const [{ status }] = await Promise.allSettled([done]);
    const succeeded = status === 'fulfilled';
    const index = matches.findIndex(({ path }) => path === match.path);
    if (kind === 'delete' && succeeded) copiesRefused.value = false;
    await refreshLocalGames();
    setReport({ message: succeeded ? text().done[kind] : text().failed, failed: !succeeded });
    // A resigned game is the newest, so its row may move.
    const moved = listed().findIndex(({ path }) => path === match.path);
    setFocus({ index: moved >= 0 ? moved : index });
  }

  function showMore(): void {
    setLength(length + PAGE_LENGTH);
    setFocus({ index: length });
  }

  return (
    <Page title={title}>
      <div class="history matches">
        <div class="history-title row">
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          <Button look="quiet" label={text().openRecord} href="/open" />
        </div>
        {offline && <p class="error">{listText().unreachable}</p>}
        {localGames()?.incomplete && <p class="error">{text().incomplete}</p>}
        {copiesRefused.value && <p class="error">{text().noRoom}</p>}
        <p class={report?.failed ? 'error history-failure card' : 'visually-hidden'} role="status">
          {report?.message}
        </p>
        {localGames() && matches.length === 0 && (
          <>
            <p>{text().empty}</p>
            <Button
              look="primary"
              label={only ? text().playBot : common().home}
              href={only ? newGamePath(only, 'bot', loadPreferences(only)) : '/'}
            />
          </>
        )}
        <ul ref={list}>
          {matches.slice(0, length).map((match) => (
            <HistoryRow key={match.path} match={match} onAsk={setAsked} />
          ))}
        </ul>
        {matches.length > length && (
          <Button label={text().showMore(matches.length - length)} onClick={showMore} />
        )}
        {matches.length > 0 && <p class="soft">{text().kept}</p>}
        {localGames() && <TransferLink />}
      </div>
      {asked && (
        <ChangeDialog
          change={asked}
          onStarted={(done) => finish(asked, done)}
          onClose={() => setAsked(undefined)}
        />
      )}
    </Page>
  );
}

export const open = (): FunctionComponent => HistoryPage;
