import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DeviceMatch } from '../../../protocol/device';
import { TAGLINE } from 'virtual:tavolo/site';
import { inLanguage } from '../../author/words';
import { CARDS } from '../../games';
import { StartButton } from '../../match-list/StartButton';
import { DATABASE_NAME, hasItems } from '../../storage/entries';
import { fetchDeviceMatches, fetchOpenTables } from '../../transport/lists';
import { Button } from '../../ui/Button';
import { Page } from '../../ui/Page';
import { useLoaded } from '../../ui/use-loaded';
import { GameTile } from './GameTile';
import './home.css';
import { NotLoaded, startMatch, usePolled } from './fetching';
import { text } from './text';

let hadMatches = true;

/** A browser that has no match asks only once, until it takes a seat. */
async function fetchYourMatches(): Promise<DeviceMatch[]> {
  if (!hadMatches && !hasItems('seats')) return [];
  const matches = await fetchDeviceMatches();
  hadMatches = matches.length > 0;
  return matches;
}

const awaitsOthers = (matches: DeviceMatch[]): boolean =>
  matches.some(({ summary }) => summary.status !== 'over' && summary.yourTurn === undefined);

/** Without any, the code of the lists is not fetched. */
async function hasSavedGames(): Promise<boolean> {
  return (await indexedDB.databases()).some(({ name }) => name === DATABASE_NAME);
}

/** A link to each game's task of the day, with the streak. */
function DailyCard(): VNode | null {
  const hasDays = CARDS.some(({ name }) => hasItems(`days-done:${name}`));
  const { value: days } = useLoaded(() => import('../../games/practice/Streak'), hasDays);
  if (!CARDS.some(({ daily }) => daily)) return null;
  return (
    <section class="daily card row">
      <h2>{text().today}</h2>
      {CARDS.map(
        ({ name, daily }) =>
          daily && (
            <a key={name} class="button quiet grow" href={daily.href}>
              {daily.title()}
              {days && <days.Streak game={name} />}
            </a>
          ),
      )}
    </section>
  );
}

/** For each game, a way to play whoever else is looking for a match. */
function AnyoneCard(): VNode | null {
  const cards = CARDS.filter(({ playerCounts }) => playerCounts[0] > 1);
  if (cards.length === 0) return null;
  return (
    <section class="anyone card row" aria-label={text().anyone}>
      <h2>{text().anyone}</h2>
      {cards.map((card) => (
        <StartButton
          key={card.name}
          look="grow"
          icon="person"
          label={text().playAnyone(card.title)}
          start={() => startMatch('playAnyone', card)}
        />
      ))}
    </section>
  );
}

export function HomePage(): VNode {
  const [attempt, setAttempt] = useState(0);
  const { value: reported, failed: unreachable = false } = usePolled(
    fetchYourMatches,
    attempt,
    awaitsOthers,
  );
  const { value: tables = [] } = usePolled(fetchOpenTables, attempt);
  const { failed: mayHaveGames, value: hasGames = mayHaveGames } = useLoaded(hasSavedGames);
  const hasAny =
    hasGames ||
    (['seats', 'joins', 'games', 'clubs'] as const).some(hasItems) ||
    !!reported?.length ||
    tables.length > 0;
  const { value: lists, failed } = useLoaded(() => import('./MatchList'), hasAny || unreachable);
  const [, setChanges] = useState(0);
  useEffect(
    () => lists?.followMatches(reported, () => setChanges((count) => count + 1)),
    [lists, reported],
  );

  const rows = lists?.yourMatchRows() ?? [];
  const yours = (current: boolean) =>
    lists && (
      <lists.YourMatches
        matches={rows}
        current={current}
        unreachable={unreachable}
        onRetry={() => setAttempt(attempt + 1)}
      />
    );
  const currentCount = lists ? rows.filter(lists.isCurrent).length : 0;
  return (
    <Page>
      <div class="intro">
        <h1>{text().headline}</h1>
        {currentCount === 0 && (
          <p class="soft">
            {TAGLINE && `${inLanguage(TAGLINE)} `}
            {text().tagline}
          </p>
        )}
      </div>
      <DailyCard />
      {yours(true)}
      {lists && <lists.YourClubs />}
      <div class="tiles">
        {CARDS.map((card) => (
          <GameTile key={card.name} card={card} />
        ))}
      </div>
      <div class="home-group">
        <Button icon="group" label={text().group} href="/clubs" />
      </div>
      <AnyoneCard />
      {lists && <lists.OpenTables tables={tables} />}
      {yours(false)}
      {failed && <NotLoaded />}
      <div class="home-foot">
        {rows.length === currentCount && (
          <Button look="quiet" label={text().history} href="/history" />
        )}
        <Button look="quiet open-link" label={text().openLink} href="/open" />
      </div>
    </Page>
  );
}
