// The words of a notification.

import type { MatchSummary } from '../../../protocol/device';
import { isolatedName } from '../../../protocol/names';
import { isWaitingTurn, type PushMessage, type Subscriber } from '../../../protocol/push';
import type { Notice } from './notices';

const en = {
  against: (game: string, names: string) => `${game} with ${names}`,
  satDown: (name: string) => `${name} sat down.`,
  ready: 'Your club match is ready.',
  tableFull: 'Everyone has sat down.',
  turn: 'Your turn.',
  lowTime: (time: string) => `Your time is nearly out: under ${time} left.`,
  takenBack: 'The takeback was accepted.',
  offers: {
    draw: 'You have been offered a draw.',
    takeback: 'You have been asked for a takeback.',
  },
  offerGone: 'The offer no longer stands.',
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
  ready: 'La tua partita del circolo è pronta.',
  tableFull: 'Il tavolo è al completo.',
  turn: 'Tocca a te.',
  lowTime: (time) => `Il tuo tempo sta per scadere: meno di ${time}.`,
  takenBack: 'La mossa è stata ritirata.',
  offers: {
    draw: 'Ti è stata proposta la patta.',
    takeback: 'Ti è stato chiesto di ritirare una mossa.',
  },
  offerGone: 'La proposta non è più valida.',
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

/** `game` is the game's title. */
export function wordsFor(
  notice: Notice,
  summary: MatchSummary,
  game: string,
  language: Language,
  now: number,
): Pick<PushMessage, 'title' | 'body'> {
  const text = { en, it }[language];
  const { opponents, flagAt = now, result, offered } = summary;
  const names = opponents.flatMap(({ name, bot }) => {
    if (bot !== undefined) return 'Bot';
    return name === undefined ? [] : isolatedName(name);
  });

  function body(): string {
    if (notice === 'lowTime') return text.lowTime(roundedUp(flagAt - now, language));
    if (notice === 'ended' || notice === 'result')
      return result ? text.results[result] : text.ended;
    if (notice === 'rematch' || notice === 'withdrawn' || notice === 'stoodUp') return text[notice];
    // A notification replaces the last, so it says all that waits for the player.
    const sentences = [
      notice === 'seated' && (names.length === 1 ? text.satDown(names[0]) : text.tableFull),
      (notice === 'ready' || notice === 'takenBack' || notice === 'offerGone') && text[notice],
      offered && text.offers[offered],
      (notice === 'turn' || isWaitingTurn(summary)) && text.turn,
    ];
    return sentences.filter(Boolean).join(' ');
  }

  return { title: names.length > 0 ? text.against(game, names.join(' & ')) : game, body: body() };
}
