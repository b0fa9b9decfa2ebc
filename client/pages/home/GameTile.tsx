import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useState } from 'preact/hooks';
import type { RefusalCode } from '../../../protocol/refusals';
import { botLevelsOf, setupDataOf, type GameCard } from '../../games/contract';
import { refusalCodeOf, createMatch, joinMatch } from '../../transport/lobby';
import { Button } from '../../ui/Button';
import { playerName } from '../../ui/player-name';
import { saveSeat } from '../../storage/seats';
import { newGamePath } from '../../ui/new-game-path';
import { matchPath } from '../../ui/paths';
import { LevelSelect } from '../../ui/LevelSelect';
import { text as common } from '../../ui/text';
import { describeMatch } from '../../games/describe';
import { useLoaded } from '../../ui/use-loaded';
import { NotLoaded } from './fetching';
import { savePreferences, loadPreferences, type Preferences } from '../../storage/preferences';
import { text } from './text';

/** Makes a match, seats its maker, and returns its path. */
async function createAndJoin(
  card: GameCard,
  { players, setup, seat, clock, listed }: Preferences,
): Promise<string> {
  const match = await createMatch(card.name, {
    numPlayers: players,
    setupData: setupDataOf(card, setup),
    unlisted: !listed,
    clock,
  });
  saveSeat({ matchID: match.matchID, ...(await joinMatch(match, `${seat}`, playerName())) });
  return matchPath(match.matchID);
}

/** The choices that differ from the defaults, which the tile lists so that none is a surprise. */
function unusualChoices(
  card: GameCard,
  { players, setup, seat, clock, listed }: Preferences,
): string[] {
  return [
    ...(seat === 0 ? [] : [`${text().yourSide}: ${card.seatLabel(`${seat}`)}`]),
    ...describeMatch(card, { numPlayers: players, setupData: setup, clock }),
    ...(listed ? [text().listed] : []),
  ];
}

/** Why no match was made. The host's reasons are many, so their words are fetched when one is given. */
function Refused({ code }: { code: RefusalCode }): VNode | null {
  const offline = code === 'offline';
  const { value: refusals, failed } = useLoaded(() => import('../../ui/refusals'), !offline);
  if (failed) return <NotLoaded />;
  const reason = offline ? text().offline : refusals?.refusalText()[code];
  return reason ? (
    <p class="error" role="alert">
      {reason}
    </p>
  ) : null;
}

/** A game on the home page, with its three ways to play. */
export function GameTile({ card }: { card: GameCard }): VNode {
  const { route } = useLocation();
  const [preferences, setPreferences] = useState(() => loadPreferences(card));
  const [optionsOpen, setOptionsOpen] = useState(false);
  const { value: dialog, failed } = useLoaded(() => import('./Options'), optionsOpen);
  const [creating, setCreating] = useState<'busy' | RefusalCode>();
  const unusual = unusualChoices(card, preferences);
  const levels = botLevelsOf(card);
  const alone = preferences.players === 1;

  function change(changes: Partial<Preferences>): void {
    savePreferences(card, { ...preferences, ...changes });
    setPreferences({ ...preferences, ...changes });
  }

  function playWithFriend(): void {
    setCreating('busy');
    createAndJoin(card, preferences).then(route, (error: unknown) =>
      setCreating(refusalCodeOf(error)),
    );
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
          <Button
            look="primary"
            icon="link"
            label={text().withFriend}
            disabled={creating === 'busy'}
            onClick={playWithFriend}
          />
        )}
        {creating && creating !== 'busy' && <Refused code={creating} />}
        {levels.length > 0 && !alone && (
          <div class="row">
            <Button
              look="grow"
              icon="bot"
              label={text().withBot}
              href={newGamePath(card, 'bot', preferences)}
            />
            {levels.length > 1 && (
              <LevelSelect
                card={card}
                levels={levels}
                value={preferences.level}
                onChange={(level) => change({ level })}
              />
            )}
          </div>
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
