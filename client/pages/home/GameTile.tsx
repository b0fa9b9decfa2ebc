import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { botLevelsOf, type GameCard } from '../../games/contract';
import { describeMatch } from '../../games/describe';
import { levelName } from '../../games/levels';
import { StartButton } from '../../match-list/StartButton';
import {
  loadPreferences,
  parsePreferences,
  savePreferences,
  type Preferences,
} from '../../storage/preferences';
import { Button } from '../../ui/Button';
import { newGamePath } from '../../ui/new-game-path';
import { text as common } from '../../ui/text';
import { useLoaded } from '../../ui/use-loaded';
import { NotLoaded, startMatch } from './fetching';
import { text } from './text';

/** The choices that differ from the defaults, which the tile lists so that none is a surprise. */
function unusualChoices(
  card: GameCard,
  { players, setup, seat, seatChosen, level, clock, listed }: Preferences,
): string[] {
  return [
    ...describeMatch(card, { numPlayers: players, setupData: setup, clock }),
    ...(seat > 0 || seatChosen ? [`${text().yourSide}: ${card.seatLabel(`${seat}`, setup)}`] : []),
    ...(level > 1 ? [`Bot: ${levelName(card, level)}`] : []),
    ...(listed ? [text().listed] : []),
  ];
}

/** A game on the home page, with its three ways to play. */
export function GameTile({ card }: { card: GameCard }): VNode {
  const [preferences, setPreferences] = useState(() => loadPreferences(card));
  const [optionsOpen, setOptionsOpen] = useState(false);
  const { value: dialog, failed } = useLoaded(() => import('./Options'), optionsOpen);
  const unusual = unusualChoices(card, preferences);
  const alone = preferences.players === 1;

  function change(changes: Partial<Preferences>): void {
    // Other options may not take as many players.
    const changed = parsePreferences(card, { ...preferences, ...changes });
    savePreferences(card, changed);
    setPreferences(changed);
  }

  return (
    <section class="tile card" aria-label={card.title}>
      <div class="tile-picture">
        <card.Picture />
      </div>
      <div class="tile-about">
        <h2>{card.title}</h2>
        <p class="soft">{card.blurb()}</p>
      </div>
      <div class="tile-ways stack">
        {!alone && (
          <StartButton
            look="primary"
            icon="link"
            label={text().withFriend}
            start={() => startMatch('inviteFriend', card)}
          />
        )}
        {botLevelsOf(card).length > 0 && !alone && (
          <Button icon="bot" label={text().withBot} href={newGamePath(card, 'bot', preferences)} />
        )}
        <Button
          look={alone && 'primary'}
          icon="device"
          label={text().onDevice}
          href={newGamePath(card, 'device', preferences)}
        />
        {unusual.length > 0 && <p class="tile-choices soft">{unusual.join(' · ')}</p>}
        {failed && <NotLoaded />}
        <div class="tile-more row">
          {(card.hasRules || card.hasLearning) && (
            <Button
              look="quiet"
              icon="book"
              label={card.hasLearning ? text().learn : common().rules}
              href={`/${card.hasLearning ? 'learn' : 'rules'}/${card.name}`}
            />
          )}
          <Button
            look="quiet"
            icon="options"
            label={text().options}
            onClick={() => setOptionsOpen(true)}
          />
        </div>
      </div>
      {optionsOpen && dialog && (
        <dialog.Options
          card={card}
          preferences={preferences}
          change={change}
          onClose={() => setOptionsOpen(false)}
        />
      )}
    </section>
  );
}
