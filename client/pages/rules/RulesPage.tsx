import type { FunctionComponent, VNode } from 'preact';
import { botLevelsOf } from '../../games/contract';
import { BackLink } from '../../games/practice/links';
import type { Visit } from '../visit';
import { Button } from '../../ui/Button';
import { translated } from '../../ui/language';
import { NotFound, Page } from '../../ui/Page';
import { text } from '../../ui/text';
import '../../games/rules.css';

const playText = translated('Play against a bot', 'Gioca contro un bot');

export async function open({ game }: Visit): Promise<FunctionComponent> {
  if (!game?.card.hasRules) return NotFound;
  const { card, view } = game;
  const Rules = await view.loadRules();
  return function RulesPage(): VNode {
    const title = `${card.title}: ${text().rules.toLowerCase()}`;
    return (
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
    );
  };
}
