import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Timeline } from '../../client/session/cursor';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const start = { G: 0, ctx: {} };
/** A step whose `G` is how long it takes to play out. */
const stroke = (ms, playerID = '0') => ({
  G: ms,
  ctx: {},
  move: { name: 'strike', args: [], playerID },
});

function timelineOf(...steps) {
  return new Timeline([start, ...steps], {
    traits: { playoutMs: (G) => G, windUpMs: 300 },
    isBot: ({ move }) => move?.playerID === 'bot',
  });
}

test('a move is revealed only when it has played out, and later ones queue', () => {
  const timeline = timelineOf();
  const steps = [start, stroke(1000), stroke(500)];
  timeline.update(steps.slice(0, 2));
  vi.advanceTimersByTime(400);
  timeline.update(steps);

  vi.advanceTimersByTime(599);
  expect(timeline.latest.value).toBe(start);
  expect(timeline.playout.value?.to).toBe(steps[1]);
  vi.advanceTimersByTime(1);
  expect(timeline.latest.value).toBe(steps[1]);
  expect(timeline.playout.value?.to).toBe(steps[2]);
  vi.advanceTimersByTime(500);
  expect(timeline.caughtUp.value).toBe(true);
  expect(timeline.playout.value).toBeUndefined();
});

test('the host’s confirmation does not restart a move that is playing out', () => {
  const timeline = timelineOf();
  timeline.update([start, stroke(1000)]);
  const { startsAt } = timeline.playout.value!;
  vi.advanceTimersByTime(400);
  const confirmed = stroke(1000);
  timeline.update([start, confirmed]);
  expect(timeline.playout.value).toEqual({ to: confirmed, startsAt });
});

test('a refused move stops playing, and one overtaken by a resignation gives way to it', () => {
  const resigned = { G: 0, ctx: { gameover: {} } };
  for (const steps of [[start], [start, resigned]]) {
    const timeline = timelineOf();
    timeline.update([start, stroke(1000)]);
    timeline.update(steps);
    expect(timeline.playout.value).toBeUndefined();
    vi.runAllTimers();
    expect(timeline.step.value).toBe(steps.at(-1));
  }
});

test('a bot winds up first, but not in a replay', () => {
  const timeline = timelineOf();
  timeline.update([start, stroke(1000, 'bot')]);
  expect(timeline.playout.value?.startsAt).toBe(performance.now() + 300);
  vi.advanceTimersByTime(1299);
  expect(timeline.caughtUp.value).toBe(false);
  vi.advanceTimersByTime(1);

  timeline.go(0);
  timeline.forward();
  expect(timeline.playout.value?.startsAt).toBe(performance.now());
});

test('a hidden page, or one far behind, skips ahead', () => {
  const steps = [start, ...Array.from({ length: 9 }, () => stroke(1000))];
  const hidden = timelineOf();
  hidden.update(steps.slice(0, 3));
  hidden.setVisible(false);
  expect(hidden.at.value).toBe(2);

  const behind = timelineOf();
  behind.update(steps);
  expect(behind.playout.value?.to).toBe(steps[9]);
});

test('looking back stays put while moves arrive, and survives a takeback', () => {
  const steps = [start, stroke(0), stroke(0), stroke(0)];
  const timeline = timelineOf(steps[1], steps[2]);
  timeline.go(1);
  timeline.update(steps);
  expect([timeline.at.value, timeline.revealed.value]).toEqual([1, 3]);
  timeline.update([start]);
  expect([timeline.at.value, timeline.revealed.value]).toEqual([0, 0]);
});

test('stepping on in a replay cuts the playing move short', () => {
  const timeline = timelineOf(stroke(1000), stroke(1000));
  timeline.go(0);
  timeline.forward();
  timeline.forward();
  expect(timeline.at.value).toBe(1);
  expect(timeline.playout.value).toBeDefined();
});
