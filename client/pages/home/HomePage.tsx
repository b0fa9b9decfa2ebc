import type { VNode } from 'preact';
import { cardOf, CARDS } from '../../games';
import { fetchOpenTables } from '../../transport/lobby';
import { matchPath, seatIn } from '../../storage/seats';
import { Icon } from '../../ui/Icon';
import { Page } from '../../ui/Page';
import { describeMatch } from './describe';
import { GameTile } from './GameTile';
import './home.css';
import { MatchList } from './MatchList';
import { usePolled } from './polling';
import { text } from './text';
import { useYourMatches } from './your-matches';

function OpenTables(): VNode {
  const tables = (usePolled(fetchOpenTables) ?? []).filter(({ matchID }) => !seatIn(matchID));
  const matches = tables.map((table) => {
    const card = cardOf(table.gameName);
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
  const calling = yours.filter((match) => match.calling);
  return (
    <Page>
      <div class="welcome">
        <h1>{text().headline}</h1>
        <p class="soft">{text().tagline}</p>
        {calling.length > 0 && (
          <a class="button" href={calling[0].path}>
            {text().calling(calling.length)}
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
