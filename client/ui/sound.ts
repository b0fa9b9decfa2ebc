import * as v from 'valibot';
import { storedSetting } from '../storage/entries';

export const [muted, setMuted] = storedSetting('muted', v.boolean(), false);

let context: AudioContext | undefined;

/** Browsers let sound start only from a gesture, so the page calls this on each one. */
export function unlockSound(): void {
  if (muted.value || typeof AudioContext === 'undefined') return;
  context ??= new AudioContext();
  if (context.state !== 'running') context.resume().catch(() => {});
}

/** Nothing while the site is muted, or may not make a sound yet. */
export function audioContext(): AudioContext | undefined {
  return !muted.value && context?.state === 'running' ? context : undefined;
}
