import type { VNode } from 'preact';
import { STEPS } from '../../games/strategy';
import type { GameCard } from '../games/contract';
import { ladderRecords, type LevelRecord } from '../storage/ladder';
import { loadPreferences, savePreferences } from '../storage/preferences';
import { newGamePath } from '../ui/new-game-path';
import { text as common } from '../ui/text';
import './ladder.css';
import { text } from './text';

function describe(record: LevelRecord | undefined): string {
  if (!record) return text().unplayed;
  const results = (['won', 'lost', 'drawn'] as const).filter((result) => record[result] > 0);
  return results.map((result) => text()[result](record[result])).join(', ');
}

/** A game's bots as numbered steps, with the player's record at each. A step starts a game. */
export function Ladder({ card }: { card: GameCard }): VNode {
  const preferences = loadPreferences(card);
  const records = ladderRecords(card.name);
  return (
    <>
      <p class="soft">{text().help}</p>
      <ol class="ladder">
        {STEPS.map((level, index) => {
          const record = records.get(level);
          const label = `${common().step(index + 1)}: ${describe(record)}`;
          return (
            <li key={level}>
              <a
                href={newGamePath(card, 'bot', { ...preferences, level })}
                aria-label={label}
                title={label}
                aria-current={level === preferences.level && 'step'}
                data-beaten={Boolean(record?.won)}
                onClick={() => savePreferences(card, { ...loadPreferences(card), level })}
              >
                <strong>{index + 1}</strong>{' '}
                {record && <small>{`${record.won}–${record.lost}`}</small>}
              </a>
            </li>
          );
        })}
      </ol>
    </>
  );
}
