import type { VNode } from 'preact';
import { BotFace, botNameAt } from '../../games/BotFace';
import { botLevelsOf, type GameCard } from '../../games/contract';
import { rungOf } from '../../games/levels';
import { ladderRecords, type LevelRecord } from '../../storage/ladder';
import { loadPreferences, savePreferences } from '../../storage/preferences';
import { translated } from '../../ui/language';
import { newGamePath } from '../../ui/new-game-path';
import { text as common } from '../../ui/text';
import './ladder.css';

const text = translated(
  {
    help: 'Each bot is stronger than the last. Your wins and losses count with the usual options, and without hints or undo.',
    unplayed: 'not played yet',
    won: (count: number) => `${count} won`,
    lost: (count: number) => `${count} lost`,
    drawn: (count: number) => `${count} drawn`,
  },
  {
    help: 'Ogni bot è più forte del precedente. Vittorie e sconfitte contano con le opzioni consuete, senza suggerimenti né mosse annullate.',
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

/** A game's bots as numbered rungs, with the player's record at each. A rung starts a game that counts. */
export function Ladder({ card }: { card: GameCard }): VNode {
  const preferences = loadPreferences(card);
  const usual = { ...preferences, setup: {}, players: card.playerCounts[0], company: [] };
  const seat = preferences.seat < usual.players ? preferences.seat : 0;
  const records = ladderRecords(card.name);
  return (
    <>
      <p class="soft">{text().help}</p>
      <ol class="ladder">
        {botLevelsOf(card).map((level, index) => {
          const record = records.get(level);
          const name = botNameAt(level);
          const place = rungOf(card, level) ? common().rung(index + 1) : common().level(level);
          const label = `${place}: ${describe(record)} (${name}, bot)`;
          return (
            <li key={level}>
              <a
                href={newGamePath(card, 'bot', { ...usual, seat, level })}
                aria-label={label}
                title={label}
                aria-current={level === preferences.level && 'step'}
                data-beaten={Boolean(record?.won)}
                onClick={() => savePreferences(card, { ...loadPreferences(card), level })}
              >
                <BotFace level={level} />
                <strong>{name}</strong>{' '}
                <small>
                  {place}
                  {record && ` · ${record.won}–${record.lost}`}
                </small>
              </a>
            </li>
          );
        })}
      </ol>
    </>
  );
}
