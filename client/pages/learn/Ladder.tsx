import type { VNode } from 'preact';
import { RUNGS } from '../../../games/strategy';
import type { GameCard } from '../../games/contract';
import { ladderRecords, type LevelRecord } from '../../storage/ladder';
import { loadPreferences, savePreferences } from '../../storage/preferences';
import { translated } from '../../ui/language';
import { newGamePath } from '../../ui/new-game-path';
import { text as common } from '../../ui/text';
import './ladder.css';

const text = translated(
  {
    help: 'Each step’s bot is a little stronger. A step shows your wins and losses there.',
    unplayed: 'not played yet',
    won: (count: number) => `${count} won`,
    lost: (count: number) => `${count} lost`,
    drawn: (count: number) => `${count} drawn`,
  },
  {
    help: 'A ogni gradino il bot è un po’ più forte. Su ciascuno trovi le tue vittorie e sconfitte.',
    unplayed: 'non ancora giocato',
    won: (count) => `${count} ${count === 1 ? 'vinta' : 'vinte'}`,
    lost: (count) => `${count} ${count === 1 ? 'persa' : 'perse'}`,
    drawn: (count) => `${count} ${count === 1 ? 'patta' : 'patte'}`,
  },
);

function describe(record: LevelRecord | undefined): string {
  if (!record) return text().unplayed;
  const results = (['won', 'lost', 'drawn'] as const).filter((result) => record[result] > 0);
  return results.map((result) => text()[result](record[result])).join(', ');
}

/** A game's bots as numbered rungs, with the player's record at each. A rung starts a game. */
export function Ladder({ card }: { card: GameCard }): VNode {
  const preferences = loadPreferences(card);
  const records = ladderRecords(card.name);
  return (
    <>
      <p class="soft">{text().help}</p>
      <ol class="ladder">
        {RUNGS.map((level, index) => {
          const record = records.get(level);
          const label = `${common().rung(index + 1)}: ${describe(record)}`;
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
