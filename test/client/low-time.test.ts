import { afterEach, expect, test, vi } from 'vitest';
import { lowTimeMs, warnOfLowTime } from '../../client/pages/online/Clock';
import { setMuted, unlockSound } from '../../client/ui/sound';

afterEach(() => vi.unstubAllGlobals());

test.for([
  ['move', 15, 5],
  ['bank', 60, 10],
  ['bank', 180, 22.5],
  ['bank', 900, 60],
  ['move', 86_400, 3600],
])('a %s clock of %i s is low at %d s', ([kind, seconds, low]) => {
  expect(lowTimeMs({ kind, seconds, increment: 0 })).toBe(low * 1000);
});

test('the warning beeps and vibrates, unless the site is muted', () => {
  const [start, vibrate] = [vi.fn<() => void>(), vi.fn<() => void>()];
  class Audio {
    state = 'running';
    gain = { setValueAtTime() {}, setTargetAtTime() {} };
    start = start;
    stop() {}
    connect = () => this;
  }
  for (const name of ['AudioContext', 'OscillatorNode', 'GainNode']) vi.stubGlobal(name, Audio);
  vi.stubGlobal('navigator', { vibrate });
  unlockSound();

  for (const isMuted of [false, true]) {
    setMuted(isMuted);
    warnOfLowTime();
    expect(start).toHaveBeenCalledTimes(3);
    expect(vibrate).toHaveBeenCalledOnce();
  }
});
