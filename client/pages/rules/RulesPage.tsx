import type { VNode } from 'preact';
import { useRoute } from 'preact-iso';
import { findCard } from '../../games';
import { botLevelsOf } from '../../games/contract';
import { BackLink } from '../../games/practice/links';
import { Await } from '../../ui/Await';
import { Button } from '../../ui/Button';
import { translated } from '../../ui/language';
import { NotFound, Page } from '../../ui/Page';
import { text } from '../../ui/text';
import '../../games/rules.css';

const playText = translated('Play against a bot', 'Gioca contro un bot');

export function RulesPage(): VNode {
  const card = findCard(useRoute().params.game);
  if (!card || !card.hasRules) return <NotFound />;
  const title = `${card.title}: ${text().rules.toLowerCase()}`;
  return (
    <Await load={async () => (await card.load()).loadRules()}>
      {(Rules) => (
        <Page title={title}>
          <article class="rules">
            {card.hasLearning && <BackLink game={card.name} />}
            <h1>{title}</h1>
            <Rules />
            {botLevelsOf(card).length > 0 && (
              <Button
                look="primary"
                label={playText()}
                href={`/play/${card.name}?mode=bot&level=1`}
              />
            )}
          </article>
        </Page>
      )}
    </Await>
  );
}
