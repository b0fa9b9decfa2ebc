import { effect } from '@preact/signals';
import type { VNode } from 'preact';
import { pushState, syncSubscription, turnOff, turnOn } from '../notifications/subscription';
import { Choice } from './Choice';
import { language, translated } from './language';
import { text as common } from './text';

export const notificationText = translated(
  {
    label: 'Notifications',
    offer: 'Notify me',
    accepted: 'You will be notified',
    help: 'When a friend sits down or offers a rematch, it is your turn, or a slow clock is nearly out.',
    problems: {
      needsHomeScreen:
        'An iPhone or iPad notifies only for apps on its Home Screen. Tap Share, then Add to Home Screen, and turn notifications on in the app.',
      blocked:
        'Notifications are blocked for this site. You can allow them in the settings of your browser or device.',
      failed:
        'Notifications could not be turned on. Check your connection and try again. Private windows and some browsers have none.',
    },
  },
  {
    label: 'Notifiche',
    offer: 'Avvisami',
    accepted: 'Ti avviseremo',
    help: 'Quando un amico prende posto o propone la rivincita, tocca a te o il tempo di una partita lenta sta per scadere.',
    problems: {
      needsHomeScreen:
        'iPhone e iPad mostrano le notifiche solo per le app sulla schermata Home. Tocca Condividi, poi Aggiungi alla schermata Home, e attiva le notifiche nell’app.',
      blocked:
        'Le notifiche sono bloccate per questo sito. Puoi consentirle nelle impostazioni del browser o del dispositivo.',
      failed:
        'Impossibile attivare le notifiche. Controlla la connessione e riprova. Nelle finestre private e in alcuni browser non sono disponibili.',
    },
  },
);

// Once for each load of the site that needs this module, and again when the language changes.
effect(() => void syncSubscription(language.value));

/** Why notifications are off although the person may want them. */
export function notificationProblem(): string | undefined {
  const problems: Record<string, string | undefined> = notificationText().problems;
  return problems[pushState.value];
}

export function NotificationSetting(): VNode | null {
  const state = pushState.value;
  if (state === 'unavailable') return null;
  const { label, help } = notificationText();
  if (state === 'blocked' || state === 'needsHomeScreen') {
    return (
      <fieldset class="choice">
        <legend>{label}</legend>
        <p class="soft">{notificationProblem()}</p>
      </fieldset>
    );
  }
  return (
    <Choice
      label={label}
      help={notificationProblem() ?? help}
      choices={[
        { value: true, label: common().on },
        { value: false, label: common().off },
      ]}
      value={state === 'on' || state === 'turningOn'}
      onChange={(on) => void (on ? turnOn(language.value) : turnOff())}
    />
  );
}
