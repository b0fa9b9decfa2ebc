// How smoothly the boards move: the longest task, and the frames dropped.

import type { Browser, Page } from '@playwright/test';
import {
  formatNumber,
  formatPercent,
  median,
  printTable,
  sum,
  type Row,
} from '../../harness/report';
import { newPhone, slowDown } from './phone';

const FRAME_MS = 1000 / 60;

interface Point {
  x: number;
  y: number;
}

/** One finger, which moves once a frame. */
interface Finger {
  down(at: Point): Promise<unknown>;
  slide(frames: number, at: (share: number) => Point): Promise<unknown>;
  up(): Promise<unknown>;
}

interface Scene {
  path: string;
  /** Where the finger lands. */
  piece: string;
  /** What comes before the part that is measured. */
  before?(finger: Finger, from: Point): Promise<unknown>;
  play(finger: Finger, from: Point, page: Page): Promise<unknown>;
}

const STRIKER = '.carrom[data-active=true] [data-kind=striker]';

const circling =
  ({ x, y }: Point, below: number) =>
  (share: number) => ({
    x: x + 40 * Math.sin(share * 12),
    y: y + below + 25 * Math.cos(share * 12),
  });

const carromBreak = (query: string): Scene => ({
  path: `/play/carrom?mode=device${query}`,
  piece: STRIKER,
  async before(finger, from) {
    await finger.down(from);
    await finger.slide(20, (share) => ({ x: from.x, y: from.y + 140 * share }));
  },
  async play(finger, _, page) {
    await finger.up();
    await page.waitForTimeout(3000);
  },
});

const drag = (path: string, piece: string, below: number): Scene => ({
  path,
  piece,
  async play(finger, from) {
    await finger.down(from);
    await finger.slide(150, circling(from, below));
  },
});

const SCENES: Record<string, Scene> = {
  'A Carrom break': carromBreak(''),
  'The same with spin': carromBreak('&spin=true'),
  Aiming: drag('/play/carrom?mode=device', STRIKER, 70),
  'A Ringo drag': drag(
    '/play/ringo?mode=device',
    '.ringo-board[data-active=true] [data-cell=b5]',
    30,
  ),
};

async function fingerOn(page: Page): Promise<Finger> {
  const devTools = await page.context().newCDPSession(page);
  const send = (type: 'touchStart' | 'touchMove' | 'touchEnd', touchPoints: Point[]) =>
    devTools.send('Input.dispatchTouchEvent', { type, touchPoints });
  return {
    down: (at) => send('touchStart', [at]),
    up: () => send('touchEnd', []),
    async slide(frames, at) {
      const sent = [];
      for (let frame = 1; frame <= frames; frame++) {
        sent.push(send('touchMove', [at(frame / frames)]));
        await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      }
      await Promise.all(sent);
    },
  };
}

interface TraceEvent {
  name: string;
  tid: number;
  ts: number;
  /** The thread's own time, in microseconds. Unlike the clock's, other load does not add to it. */
  tdur?: number;
}

interface Smoothness {
  longestTaskMs: number;
  workPerFrameMs: number;
  /** The share of frames that the page's thread was too busy for, and the share that did not come. */
  overrun: number;
  dropped: number;
}

/** The page's thread is the one that commits frames. */
function readTrace(events: TraceEvent[]): Smoothness {
  const frames = events.filter(({ name }) => name === 'BeginCommitCompositorFrame');
  const tasks = events.filter(({ name, tid }) => name === 'RunTask' && tid === frames[0].tid);
  const tasksMs = tasks.map(({ tdur = 0 }) => tdur / 1000);
  const due = (frames.at(-1)!.ts - frames[0].ts) / 1000 / FRAME_MS;
  const workMs = frames.map(({ ts }, index) => {
    const isInFrame = (task: TraceEvent) => task.ts <= ts && task.ts > (frames[index - 1]?.ts ?? 0);
    return sum(tasksMs.filter((_, task) => isInFrame(tasks[task])));
  });
  const missed = sum(workMs.map((ms) => Math.floor(ms / FRAME_MS)));
  return {
    longestTaskMs: Math.max(...tasksMs),
    workPerFrameMs: median(workMs),
    overrun: missed / (missed + frames.length),
    dropped: Math.max(0, 1 - (frames.length - 1) / due),
  };
}

async function measure(browser: Browser, server: string, scene: Scene): Promise<Smoothness> {
  await using phone = await newPhone(browser, { serviceWorkers: 'block' });
  const page = await phone.newPage();
  await page.goto(server + scene.path);
  const box = (await page.locator(scene.piece).boundingBox())!;
  const from = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const finger = await fingerOn(page);
  await page.waitForTimeout(500);
  await slowDown(page);
  await scene.before?.(finger, from);
  await browser.startTracing(page, {
    categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'],
  });
  await page.evaluate('requestAnimationFrame(function again() { requestAnimationFrame(again) })');
  await scene.play(finger, from, page);
  return readTrace(
    JSON.parse((await browser.stopTracing()).toString()).traceEvents.toSorted(
      (a: TraceEvent, b: TraceEvent) => a.ts - b.ts,
    ),
  );
}

export async function reportFrames(browser: Browser, server: string, runs: number): Promise<void> {
  const rows: Row[] = [
    ['Scene', 'Longest task, ms', 'Work a frame, ms', 'Frames overrun', 'Frames dropped'],
  ];
  for (const [name, scene] of Object.entries(SCENES)) {
    const all: Smoothness[] = [];
    while (all.length < runs) all.push(await measure(browser, server, scene));
    const middle = (field: keyof Smoothness): number => median(all.map((each) => each[field]));
    rows.push([
      name,
      middle('longestTaskMs'),
      formatNumber(middle('workPerFrameMs'), 1),
      formatPercent(middle('overrun')),
      formatPercent(middle('dropped')),
    ]);
  }
  printTable('Frames. Only the last column grows with other load on the machine.', rows);
}
