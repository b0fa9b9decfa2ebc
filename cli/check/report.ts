// The text that `tavolo check` prints.

import { seatsOf } from '../../games/traits';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { describePlace } from '../author/places';
import { describeCall, isFatal, NO_SEAT, type Ending, type GameFacts } from './jobs';
import type { CheckOptions } from './options';
import type { Placed } from './sandbox';
import type { Survey, Tally } from './survey';

/** Of a longer way to a fault only the end is printed. Its file has all of it. */
const MOST_PLAYS_SHOWN = 20;

/** A match that time cuts short is suspect beyond this, and ten times the longest that ended. */
const LONG_MATCH = 500;

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** A share that is not quite none or all does not round to it. */
function percent(count: number, total: number): string {
  const share = Math.round((100 * count) / total);
  if (share === 0 && count > 0) return '<1%';
  return share === 100 && count < total ? '>99%' : `${share}%`;
}

/** Of the matches that ended so, the shortest first. */
function lengthsOf({ matches }: Tally, ...types: Ending['type'][]): number[] {
  const ended = matches.filter(({ ending }) => types.includes(ending.type));
  return ended.map(({ length }) => length).sort((a, b) => a - b);
}

function rowOf(tally: Tally): string[] {
  const lengths = lengthsOf(tally, 'over');
  const ended = lengths.length;
  const counts = [tally.numPlayers, tally.matches.length, ended].map(String);
  if (ended === 0) return [...counts, '-', '-'];
  const results = tally.matches.flatMap(({ ending }) =>
    'results' in ending ? ending.results : [],
  );
  const count = (result: string): number => results.filter((each) => each === result).length;
  const shown = [
    ...(count(NO_SEAT) < ended ? seatsOf(tally) : []),
    ...['draw', NO_SEAT].filter(count),
  ];
  return [
    ...counts,
    `${lengths[Math.floor(ended / 2)]} (${lengths[0]} to ${lengths.at(-1)})`,
    shown.map((result) => `${result}: ${percent(count(result), ended)}`).join('  '),
  ];
}

/** Match length and wins by seat, in a row for each player count. */
function makeTable(tallies: Tally[]): string {
  const heading = ['Players', 'Matches', 'Ended', 'Median length', 'Wins by seat'];
  const rows = [heading, ...tallies.map(rowOf)];
  const widths = heading.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column])).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}

/** A finding's message, and its line in the source if that is known. */
export function describeFinding({ message, place }: Placed): string {
  return place ? `${message}\n${describePlace(place)}` : message;
}

export function describeFault(fault: Placed, index: number): string {
  return [`Fault ${index + 1}: ${describeFinding(fault)}`, ...wayTo(fault)].join('\n');
}

function wayTo({ plays, start }: Placed): string[] {
  const lines = plays.map(
    (play, at) => `    ${at + 1}. seat ${play.playerID}: ${describeCall(play)}`,
  );
  const hidden = lines.splice(0, lines.length - MOST_PLAYS_SHOWN);
  const when = plays.length > 0 ? `in ${counted(plays.length, 'move')}:` : 'before any move.';
  return [
    `  With ${counted(start.numPlayers, 'player')}, ${when}`,
    ...(hidden.length > 0 ? ['    …'] : []),
    ...lines,
  ];
}

function endlessWarning(tally: Tally): string[] {
  const { numPlayers, matches, longestCut } = tally;
  const endless = lengthsOf(tally, 'endless').length;
  const table = `With ${counted(numPlayers, 'player')}`;
  if (endless > 0) {
    const limit = `the host's default limit of ${DEFAULT_LIMITS.movesPerMatch} moves`;
    const share = `${endless} of ${counted(matches.length, 'match', 'matches')}`;
    return [`${table}, matches may never end: ${share} reached ${limit}`];
  }
  if (longestCut === undefined) return [];
  const cut = `time ran out after ${counted(longestCut, 'move')} of a match. Give it more --seconds.`;
  const longestEnded = lengthsOf(tally, 'over').at(-1);
  if (longestCut > Math.max(LONG_MATCH, 10 * (longestEnded ?? 0))) {
    return [`${table}, matches may never end: ${cut}`];
  }
  return matches.length === 1 && longestEnded === undefined
    ? [`${table}, no match ended: ${cut}`]
    : [];
}

export function describeSurvey(survey: Survey, { isGuessed, moveNames }: GameFacts): string {
  const { guesses, moves, longest, reached, playable } = survey;
  const guessing =
    `The game has no ai.enumerate, so its moves were guessed. ${moves} of ${guesses} guesses were played, ` +
    `up to ${longest} in a match, reaching ${reached.size} of its ${counted(moveNames.length, 'move')}.\n`;
  return `${isGuessed ? guessing : ''}\n${makeTable(playable)}`;
}

/** A guess that throws, or that is accepted, comes with the moves that lead to it. */
function describeWarning(warning: Placed): string {
  return [describeFinding(warning), ...(warning.kind === 'guess' ? wayTo(warning) : [])].join('\n');
}

function unreachedIn(survey: Survey, { moveNames }: GameFacts): string {
  // Where a fault stops every match, the moves behind it say nothing.
  const isBlocked =
    survey.faults.length > 0 &&
    survey.playable.every((tally) => lengthsOf(tally, 'over', 'endless').length === 0);
  return isBlocked ? '' : moveNames.filter((name) => !survey.reached.has(name)).join(', ');
}

export function listWarnings(survey: Survey, facts: GameFacts): string[] {
  const unreached = !facts.isGuessed && unreachedIn(survey, facts);
  return [
    ...survey.warnings.map(describeWarning),
    ...survey.leaks,
    ...survey.playable.flatMap(endlessWarning),
    ...(unreached ? [`Moves never reached: ${unreached}`] : []),
  ];
}

/** What was left unchecked, and why. */
export function listNotes(survey: Survey, facts: GameFacts, { players }: CheckOptions): string[] {
  const notes = survey.tallies
    .filter(({ rejection }) => rejection !== undefined)
    .map(
      ({ numPlayers, rejection }) =>
        `Not played with ${counted(numPlayers, 'player')}, as validateSetupData says: ${rejection}`,
    );
  const unreached = facts.isGuessed && unreachedIn(survey, facts);
  if (unreached) {
    notes.push(
      `No guess reached ${unreached}. Play them in the workbench and save the match, or list the ` +
        'legal moves with ai.enumerate or --moves.',
    );
  }
  if (!players && facts.maxPlayers === undefined) {
    notes.push('The game sets no maxPlayers. To try other player counts, use --players.');
  }
  if (facts.seed !== undefined) {
    notes.push('The game sets its own seed, so every match has the same dice and shuffles.');
  }
  if (survey.faults.length > 0 && facts.hasOldMoves && !facts.version.startsWith('0.49.')) {
    notes.push(
      `The moves take (G, ctx), but boardgame.io ${facts.version} passes ({ G, ctx }). ` +
        'To keep them as they are, npm install boardgame.io@0.49.11 beside the game.',
    );
  }
  const fatal = survey.faults.find(isFatal);
  if (fatal) {
    const advice = fatal.kind === 'hang' ? ' If the call is only slow, raise --timeout.' : '';
    notes.push(`No more matches were played after the ${fatal.kind}.${advice}`);
  }
  return notes;
}
