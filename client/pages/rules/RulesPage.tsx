import type { FunctionComponent, VNode } from 'preact';
import { useRoute } from 'preact-iso';
import { findCard } from '../../games';
import { botLevelsOf, type GameCard } from '../../games/contract';
import { Await } from '../../ui/Await';
import { Icon } from '../../ui/Icon';
import { translated } from '../../ui/language';
import { NotFound, Page } from '../../ui/Page';
import { text } from '../../ui/text';
import '../../games/rules.css';

const practiceText = translated('Practice table', 'Tavolo di allenamento');

async function loadLessons(
  card: GameCard,
): Promise<{ Rules: FunctionComponent; hasPractice: boolean }> {
  const view = await card.load();
  return { Rules: await view.loadRules(), hasPractice: 'loadPractice' in view };
}

export function RulesPage(): VNode {
  const card = findCard(useRoute().params.game);
  if (!card || card.hasRules === false) return <NotFound />;
  const title = `${card.title}: ${text().rules.toLowerCase()}`;
  return (
    <Await load={() => loadLessons(card)}>
      {({ Rules, hasPractice }) => (
        <Page title={title}>
          <article class="rules">
            <h1>{title}</h1>
            {hasPractice && (
              <p>
                <a class="button" href={`/practice/${card.name}`}>
                  {practiceText()}
                  <Icon name="forward" />
                </a>
              </p>
            )}
            <Rules />
            {botLevelsOf(card).length > 0 && (
              <a class="button primary" href={`/play/${card.name}?mode=bot&level=1`}>
                {text().playNow}
              </a>
            )}
          </article>
        </Page>
      )}
    </Await>
  );
}
