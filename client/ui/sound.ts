import * as v from 'valibot';
import { storedSetting } from '../storage/entries';

export const [muted, setMuted] = storedSetting('muted', v.boolean(), false);

/** A struck sound: it starts at full volume and dies away. */
export interface Tone {
  hertz: number;
  /** The pitch that it slides to. */
  endHertz?: number;
  seconds: number;
  /** From 0 to 1. */
  volume: number;
  wave?: OscillatorType;
  delaySeconds?: number;
}

let context: AudioContext | undefined;

/** Browsers let sound start only from a gesture, so the page calls this on each one. */
export function unlockSound(): void {
  if (muted.value || typeof AudioContext === 'undefined') return;
  context ??= new AudioContext();
  if (context.state !== 'running') context.resume().catch(() => {});
}

let isHushed = false;

/** Silences `playTones`, for a page that shows several boards at once. Returns how to end that. */
export function hushBoards(): () => void {
  isHushed = true;
  return () => (isHushed = false);
}

/** The chime that says that something waits for this person. */
export function ring(): void {
  sound([
    { hertz: 660, seconds: 0.35, volume: 0.14, delaySeconds: 0.25 },
    { hertz: 880, seconds: 0.5, volume: 0.14, delaySeconds: 0.37 },
  ]);
}

export function playTones(...tones: Tone[]): void {
  if (!isHushed) sound(tones);
}

function sound(tones: Tone[]): void {
  if (muted.value || context?.state !== 'running') return;
  for (const { hertz, endHertz, seconds, volume, wave = 'sine', delaySeconds = 0 } of tones) {
    const start = context.currentTime + delaySeconds;
    const oscillator = new OscillatorNode(context, { type: wave, frequency: hertz });
    const envelope = new GainNode(context, { gain: 0 });
    if (endHertz) oscillator.frequency.exponentialRampToValueAtTime(endHertz, start + seconds);
    envelope.gain.setValueAtTime(volume, start);
    envelope.gain.setTargetAtTime(0, start, seconds / 5);
    oscillator.connect(envelope).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(start + seconds);
  }
}
