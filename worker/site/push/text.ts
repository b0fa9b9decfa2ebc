// The words of a notification.

import type { MatchSummary } from '../../../protocol/device';
import { isolatedName } from '../../../protocol/names';
import { isWaitingTurn, type PushMessage, type Subscriber } from '../../../protocol/push';
import { titleOfGame } from '../../../protocol/site';
import type { Notice } from './notices';

const en = {
  against: (game: string, names: string) => `${game} with ${names}`,
  satDown: (name: string) => `${name} sat down.`,
  tableFull: 'Everyone has sat down.',
  turn: 'Your turn.',
  lowTime: (time: string) => `Your time is nearly out: under ${time} left.`,
  rematch: 'You have been offered a rematch.',
  stoodUp: 'A player left the table.',
  withdrawn: 'The offer of a rematch was withdrawn.',
  ended: 'The match is over.',
  results: {
    won: 'You won.',
    lost: 'You lost.',
    drawn: 'It is a draw.',
    aborted: 'The match was aborted.',
  },
};

const it: typeof en = {
  against: (game, names) => `${game} con ${names}`,
  satDown: (name) => `${name} ha preso posto.`,
  tableFull: 'Il tavolo è al completo.',
  turn: 'Tocca a te.',
  lowTime: (time) => `Il tuo tempo sta per scadere: meno di ${time}.`,
  rematch: 'Ti è stata proposta la rivincita.',
  stoodUp: 'Qualcuno ha lasciato il tavolo.',
  withdrawn: 'La proposta di rivincita è stata ritirata.',
  ended: 'La partita è finita.',
  results: {
    won: 'Hai vinto.',
    lost: 'Hai perso.',
    drawn: 'È patta.',
    aborted: 'La partita è stata annullata.',
  },
};

type Language = Subscriber['language'];

function roundedUp(ms: number, language: Language): string {
  const minutes = Math.ceil(ms / 60_000);
  const [count, unit] = minutes < 60 ? [minutes, 'minute'] : [Math.ceil(minutes / 60), 'hour'];
  return count.toLocaleString(language, { style: 'unit', unit, unitDisplay: 'long' });
}

export function wordsFor(
  notice: Notice,
  summary: MatchSummary,
  language: Language,
  now: number,
): Pick<PushMessage, 'title' | 'body'> {
  const text = { en, it }[language];
  const { gameName, opponents, flagAt = now, result } = summary;
  const game = titleOfGame(gameName);
  const names = opponents.flatMap(({ name, bot }) => {
    if (bot !== undefined) return 'Bot';
    return name === undefined ? [] : isolatedName(name);
  });

  function body(): string {
    if (notice === 'lowTime') return text.lowTime(roundedUp(flagAt - now, language));
    if (notice === 'ended' && result) return text.results[result];
    if (notice !== 'seated') return text[notice];
    const seated = names.length === 1 ? text.satDown(names[0]) : text.tableFull;
    return isWaitingTurn(summary) ? `${seated} ${text.turn}` : seated;
  }

  return { title: names.length > 0 ? text.against(game, names.join(' & ')) : game, body: body() };
}
