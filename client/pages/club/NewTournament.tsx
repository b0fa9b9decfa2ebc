// The organiser's suggestion of a tournament, which one tap starts, and the choices folded under it.

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  activeIn,
  CLUB_LIMITS,
  currentMembers,
  EVENING_MS,
  suggestedFormat,
  suggestedRounds,
  TOURNAMENT_DEFAULTS,
  type Format,
  type MemberID,
  type TournamentOptions,
} from '../../../protocol/club/club';
import { isSlow, type TimeControl } from '../../../protocol/table';
import { startTournament } from '../../club/requests';
import { botLevelsOf, setupDataOf, type GameCard } from '../../games/contract';
import { describeTerms } from '../../games/describe';
import { LevelSelect } from '../../games/LevelSelect';
import { minutesOf } from '../../games/presets';
import { ClockChoice } from '../../games/SetupPicker';
import { GameChoice, SetupChoice, setupOf } from '../../games/terms';
import { Choice } from '../../ui/Choice';
import { WithNames } from '../../ui/WithNames';
import { useClub } from './context';
import { RequestForm } from './forms';
import { GAMES_FOR_TWO } from './Tables';
import { text } from './text';

const USUAL_CLOCK: TimeControl = { kind: 'bank', seconds: 300, increment: 5 };

const WAYS = ['live', 'league', 'real'] as const;

const LEAGUE_DAYS = [1, 3, 7, 14];

/** For a game that does not say how long it takes. */
const USUAL_MOVES = 40;

/** A round lasts as long as its slowest match. */
const SLOWEST_MATCH = 1.3;

/** What the organiser has chosen. Whatever is absent follows the game and the number of players. */
interface Choices extends Pick<
  TournamentOptions,
  'setupData' | 'clock' | 'format' | 'rounds' | 'botLevel'
> {
  card: GameCard;
  way: (typeof WAYS)[number];
  roundDays: number;
  /** By member, where that differs from whether they have been here this evening. */
  plays: Record<MemberID, boolean | undefined>;
}

function minutesFor(card: GameCard, { setupData, clock, rounds = 1 }: TournamentOptions): number {
  const onClock =
    clock?.kind === 'bank' ? (2 * (clock.seconds + USUAL_MOVES * clock.increment)) / 60 : Infinity;
  const usual = minutesOf(card, setupOf(card, setupData)) ?? USUAL_MOVES / 4;
  const round = Math.min(usual * SLOWEST_MATCH, onClock) + TOURNAMENT_DEFAULTS.pauseSeconds / 60;
  return Math.ceil((rounds * round) / 5) * 5;
}

/** The game's own setup for tournaments is in its rules, which load on demand. Nothing until they have. */
function useTournamentSetup(card: GameCard): { setupData: unknown } | undefined {
  const [loaded, setLoaded] = useState<{ card: GameCard; setupData: unknown }>();
  useEffect(() => {
    const use = (given: unknown) => setLoaded({ card, setupData: given ?? setupDataOf(card, {}) });
    card.load().then(
      ({ game }) => use(game.table?.tournamentSetup),
      () => {},
    );
  }, [card]);
  return loaded?.card === card ? loaded : undefined;
}

export function NewTournament(): VNode | null {
  return GAMES_FOR_TWO.length > 0 ? <Suggestion /> : null;
}

function Suggestion(): VNode {
  const { session, club, nameOf } = useClub();
  const last = GAMES_FOR_TWO.find(({ name }) => name === club.tournament?.terms.gameName);
  const [choices, setChoices] = useState<Choices>({
    card: last ?? GAMES_FOR_TWO[0],
    clock: USUAL_CLOCK,
    way: 'live',
    roundDays: TOURNAMENT_DEFAULTS.roundDays,
    plays: {},
  });
  const choose = (changes: Partial<Choices>) => setChoices({ ...choices, ...changes });
  const { card, botLevel, roundDays } = choices;
  const usual = useTournamentSetup(card);
  const setupData = 'setupData' in choices ? choices.setupData : usual?.setupData;
  const way = choices.way === 'live' && isSlow(choices.clock) ? 'league' : choices.way;
  const clock = way === 'real' ? undefined : choices.clock;

  // A phone in a pocket has no connection, so it is enough to have been here.
  const members = currentMembers(club);
  const players = members
    .filter(({ memberID, paused, seenAt = 0 }) => {
      const hasCome =
        session.here.value.includes(memberID) || session.serverNow() - seenAt < EVENING_MS;
      return choices.plays[memberID] ?? (paused !== 'chosen' && (hasCome || way === 'league'));
    })
    .map(({ memberID }) => memberID);
  const count = Math.max(players.length, 2);
  const formats: Format[] =
    count > CLUB_LIMITS.roundRobinPlayers ? ['swiss'] : ['round-robin', 'swiss'];
  const format = formats.find((each) => each === choices.format) ?? suggestedFormat(count);
  const mostRounds = Math.min(suggestedRounds('round-robin', count), CLUB_LIMITS.rounds);
  const chosenRounds = format === 'swiss' && choices.rounds && Math.min(choices.rounds, mostRounds);
  const rounds = chosenRounds || suggestedRounds(format, count);
  const options: TournamentOptions = {
    gameName: card.name,
    setupData,
    clock,
    format,
    rounds,
    players,
    botLevel,
    realBoards: way === 'real',
    roundDays: way === 'league' ? roundDays : undefined,
  };
  const length =
    way === 'league'
      ? text().upToDays(rounds * roundDays)
      : text().about(minutesFor(card, options));
  const levels = botLevelsOf(card);
  const stopsMatches =
    way !== 'league' && club.evening.matches.flatMap(activeIn).some((id) => players.includes(id));

  function chooseGame(other: GameCard): void {
    const { setupData: _setupData, ...kept } = choices;
    setChoices({ ...kept, card: other, botLevel: undefined });
  }

  return (
    <section class="club-card card stack" aria-label={text().newTournament}>
      <h2>{text().newTournament}</h2>
      <RequestForm
        label={text().start}
        disabled={players.length < 2}
        send={() => startTournament(session, options).then(() => scrollTo(0, 0))}
      >
        <GameChoice cards={GAMES_FOR_TWO} card={card} onChange={chooseGame} />
        <details class="more-options">
          <summary>{text().change}</summary>
          <div class="stack">
            <Choice
              label={text().way}
              help={text().wayHelp[way]}
              choices={WAYS.map((value) => ({ value, label: text().ways[value] }))}
              value={way}
              onChange={(value) =>
                choose({ way: value, ...(value === 'live' && { clock: USUAL_CLOCK }) })
              }
            />
            {way === 'league' && (
              <Choice
                label={text().daysPerRound}
                choices={LEAGUE_DAYS.map((value) => ({ value, label: `${value}` }))}
                value={roundDays}
                onChange={(value) => choose({ roundDays: value })}
              />
            )}
            <Choice
              label={text().format}
              choices={formats.map((value) => ({ value, label: text().formats[value] }))}
              value={format}
              onChange={(value) => choose({ format: value })}
            />
            {format === 'swiss' && (
              <label class="row">
                <strong class="grow">{text().rounds}</strong>
                <select
                  class="input"
                  value={rounds}
                  onChange={(event) => choose({ rounds: Number(event.currentTarget.value) })}
                >
                  {Array.from({ length: mostRounds }, (_, index) => (
                    <option key={index}>{index + 1}</option>
                  ))}
                </select>
              </label>
            )}
            {way !== 'real' && (
              <ClockChoice value={clock} onChange={(value) => choose({ clock: value })} />
            )}
            {way !== 'real' && levels.length > 0 && (
              <Choice
                label={text().oddOneOut}
                choices={[
                  { value: false, label: text().getsBye },
                  { value: true, label: text().playsBot },
                ]}
                value={botLevel !== undefined}
                onChange={(hasBot) =>
                  choose({ botLevel: hasBot ? levels[Math.floor(levels.length / 4)] : undefined })
                }
              />
            )}
            {way !== 'real' && botLevel !== undefined && (
              <LevelSelect
                card={card}
                levels={levels}
                value={botLevel}
                onChange={(level) => choose({ botLevel: level })}
              />
            )}
            <fieldset class="club-players choice">
              <legend>{text().whoPlays}</legend>
              {members.map(({ memberID }) => (
                <label key={memberID} class="row">
                  <input
                    type="checkbox"
                    checked={players.includes(memberID)}
                    onChange={(event) =>
                      choose({
                        plays: { ...choices.plays, [memberID]: event.currentTarget.checked },
                      })
                    }
                  />
                  <WithNames text={nameOf(memberID)} />
                </label>
              ))}
            </fieldset>
            {usual && (
              <SetupChoice
                card={card}
                setupData={setupData}
                onChange={(value) => choose({ setupData: value ?? {} })}
              />
            )}
          </div>
        </details>
        <div class="club-line" role="status">
          <strong>
            {players.length < 2
              ? text().needsTwo
              : text().plan(text().formats[format], players.length, rounds, length)}
          </strong>
          <small class="soft">{describeTerms({ ...options, numPlayers: 2 })}</small>
          {stopsMatches && <small>{text().stopsMatches}</small>}
        </div>
      </RequestForm>
    </section>
  );
}
