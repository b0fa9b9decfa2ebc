import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DeviceMatch } from '../../../protocol/device';
import { TAGLINE } from 'virtual:tavolo/site';
import { inLanguage } from '../../author/words';
import { CARDS } from '../../games';
import { loadDaysDone, today } from '../../storage/daily';
import { DATABASE_NAME, hasItems } from '../../storage/entries';
import { fetchDeviceMatches, fetchOpenTables } from '../../transport/lobby';
import { Button } from '../../ui/Button';
import { Page } from '../../ui/Page';
import { text as common } from '../../ui/text';
import { useLoaded } from '../../ui/use-loaded';
import { GameTile } from './GameTile';
import './home.css';
import { NotLoaded, usePolled } from './fetching';
import { text } from './text';

let hadMatches = true;

/** A browser that has no match asks only once, until it takes a seat. */
async function fetchYourMatches(): Promise<DeviceMatch[]> {
  if (!hadMatches && !hasItems('seats')) return [];
  const matches = await fetchDeviceMatches();
  hadMatches = matches.length > 0;
  return matches;
}

/** Without any, the code of the lists is not fetched. */
async function hasSavedGames(): Promise<boolean> {
  return (await indexedDB.databases()).some(({ name }) => name === DATABASE_NAME);
}

/** A link to each game's task of the day, ticked once it is done. */
function DailyCard(): VNode | null {
  if (!CARDS.some(({ daily }) => daily)) return null;
  return (
    <section class="daily card row">
      <h2>{text().today}</h2>
      {CARDS.map(
        ({ name, daily }) =>
          daily && (
            <a key={name} class="button quiet grow" href={daily.href}>
              {daily.title()}
              {loadDaysDone(name).includes(today()) && (
                <span role="img" aria-label={common().done}>
                  ✓
                </span>
              )}
            </a>
          ),
      )}
    </section>
  );
}

function Foot(): VNode {
  const [pasting, setPasting] = useState(false);
  const { value: dialog, failed } = useLoaded(() => import('./PasteLink'), pasting);
  return (
    <div class="home-foot">
      <Button look="quiet" label={text().pasteLink} onClick={() => setPasting(true)} />
      <Button look="quiet" label={text().openRecord} href="/open" />
      {failed && <NotLoaded />}
      {pasting && dialog && <dialog.PasteLink onClose={() => setPasting(false)} />}
    </div>
  );
}

export function HomePage(): VNode {
  const [attempt, setAttempt] = useState(0);
  const { value: reported, failed: unreachable = false } = usePolled(fetchYourMatches, attempt);
  const { value: tables = [] } = usePolled(fetchOpenTables, attempt);
  const { failed: mayHaveGames, value: hasGames = mayHaveGames } = useLoaded(hasSavedGames);
  const hasAny =
    hasGames ||
    ['seats', 'joins', 'games'].some(hasItems) ||
    !!reported?.length ||
    tables.length > 0;
  const { value: lists, failed } = useLoaded(() => import('./MatchList'), hasAny || unreachable);
  const [, setChanges] = useState(0);
  useEffect(
    () => lists?.followMatches(reported, () => setChanges((count) => count + 1)),
    [lists, reported],
  );

  const rows = lists?.yourMatchRows() ?? [];
  const yours = lists && (
    <lists.YourMatches
      matches={rows}
      unreachable={unreachable}
      onRetry={() => setAttempt(attempt + 1)}
    />
  );
  const yoursFirst = rows.some(({ waits }) => waits);
  return (
    <Page>
      <div class="intro">
        <h1>{text().headline}</h1>
        {!yoursFirst && (
          <p class="soft">
            {TAGLINE && `${inLanguage(TAGLINE)} `}
            {text().tagline}
          </p>
        )}
      </div>
      {yoursFirst && yours}
      <div class="tiles">
        {CARDS.map((card) => (
          <GameTile key={card.name} card={card} />
        ))}
      </div>
      <DailyCard />
      {!yoursFirst && yours}
      {failed && <NotLoaded />}
      {lists && <lists.OpenTables tables={tables} />}
      <Foot />
    </Page>
  );
}
