/** Playing sounds. It is apart from ./sound.ts, which is in the home page's first load. */
import { audioContext } from './sound';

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
  const context = audioContext();
  if (!context) return;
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
