import type { VNode } from 'preact';
import { findCard, CARDS } from '../../games';
import { fetchOpenTables } from '../../transport/lobby';
import { findSeat } from '../../storage/seats';
import { matchPath } from '../../ui/paths';
import { Icon } from '../../ui/Icon';
import { Page } from '../../ui/Page';
import { describeMatch } from '../../games/describe';
import { GameTile } from './GameTile';
import './home.css';
import { MatchList } from './MatchList';
import { usePolled } from './polling';
import { text } from './text';
import { useYourMatches } from './your-matches';

function OpenTables(): VNode {
  const tables = (usePolled(fetchOpenTables) ?? []).filter(({ matchID }) => !findSeat(matchID));
  const matches = tables.map((table) => {
    const card = findCard(table.gameName);
    return {
      path: matchPath(table.matchID),
      gameName: table.gameName,
      who: text().against(table.makerName),
      detail: card && describeMatch(card, table).join(' · '),
      state: text().join,
    };
  });
  return <MatchList title={text().openTables} matches={matches} />;
}

export function HomePage(): VNode {
  const yours = useYourMatches();
  const awaitingMove = yours.filter((match) => match.yourTurn);
  return (
    <Page>
      <div class="intro">
        <h1>{text().headline}</h1>
        <p class="soft">{text().tagline}</p>
        {awaitingMove.length > 0 && (
          <a class="button" href={awaitingMove[0].path}>
            {text().yourTurnIn(awaitingMove.length)}
            <Icon name="forward" />
          </a>
        )}
      </div>
      <div class="tiles">
        {CARDS.map((card) => (
          <GameTile key={card.name} card={card} />
        ))}
      </div>
      <MatchList title={text().yourMatches} matches={yours} />
      <OpenTables />
      <p class="home-foot">
        <a href="/open">{text().openRecord}</a>
      </p>
    </Page>
  );
}
