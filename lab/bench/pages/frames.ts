// How smoothly the boards move: the longest task, and the frames dropped.

import type { Browser, Page } from '@playwright/test';
import { median, printTable, sum, type Row } from '../../harness/report';
import { CPU_SLOWDOWN, newPhone, slowDown } from './phone';

const FRAME_MS = 1000 / 60;
/** Until the pieces are at rest, and the next turn has begun. */
const BREAK_MS = 3500;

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
  target: string;
  /** Plays what comes before, and gives the part that is measured. */
  prepare(finger: Finger, from: Point, page: Page): Promise<() => Promise<unknown>>;
}

const CARROM = '.carrom[data-active=true]';

/** A tap on the rack aims at it, and the power slider is drawn to its end. */
const carromBreak = (query: string): Scene => ({
  path: `/play/carrom?mode=device${query}`,
  target: CARROM,
  async prepare(finger, from, page) {
    await finger.down(from);
    await finger.up();
    const { x, y, width, height } = (await page.locator('.carrom-power').boundingBox())!;
    const along = (share: number): Point => ({
      x: x + height / 2 + share * (width - height),
      y: y + height / 2,
    });
    await finger.down(along(0));
    await finger.slide(20, along);
    return async () => {
      await finger.up();
      await page.waitForTimeout(BREAK_MS);
    };
  },
});

const drag = (path: string, target: string): Scene => ({
  path,
  target,
  prepare: async (finger, from) => async () => {
    await finger.down(from);
    await finger.slide(150, (share) => ({
      x: from.x + 40 * Math.sin(share * 12),
      y: from.y + 40 * (1 - Math.cos(share * 12)),
    }));
  },
});

const SCENES: Record<string, Scene> = {
  'A Carrom break': carromBreak(''),
  'The same with spin': carromBreak('&spin=true'),
  Aiming: drag('/play/carrom?mode=device', CARROM),
  'A Ringo drag': drag('/play/ringo?mode=device', '.ringo-board[data-active=true] [data-cell=b5]'),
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
  /** In microseconds, as are its length by the clock and the thread's own time in it. */
  ts: number;
  dur?: number;
  tdur?: number;
}

/** The frames and tasks of the page's thread, which is the one that commits frames. */
async function trace(browser: Browser, server: string, scene: Scene, isSlowed: boolean) {
  await using phone = await newPhone(browser, { serviceWorkers: 'block' });
  const page = await phone.newPage();
  await page.goto(server + scene.path);
  const box = (await page.locator(scene.target).boundingBox())!;
  await page.waitForTimeout(1000);
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const play = await scene.prepare(await fingerOn(page), middle, page);
  if (isSlowed) await slowDown(page);
  // So that every frame is due, also once the board is at rest.
  await page.evaluate('requestAnimationFrame(function again() { requestAnimationFrame(again) })');
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await play();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const frames = events.filter(({ name }) => name === 'BeginCommitCompositorFrame');
  const tasks = events.filter(({ name, tid }) => name === 'RunTask' && tid === frames[0].tid);
  return { frames: frames.map(({ ts }) => ts / 1000), tasks };
}

/** A scene is played twice, since the slowed one's figures grow with any other load on the machine. */
async function measure(browser: Browser, server: string, scene: Scene): Promise<number[]> {
  const { frames, tasks } = await trace(browser, server, scene, true);
  const due = (Math.max(...frames) - Math.min(...frames)) / FRAME_MS + 1;
  const atFullSpeed = await trace(browser, server, scene, false);
  const workMs = atFullSpeed.tasks.map(({ tdur = 0 }) => (CPU_SLOWDOWN * tdur) / 1000);
  return [
    Math.max(...tasks.map(({ dur = 0 }) => dur / 1000)),
    100 * Math.max(0, 1 - frames.length / due),
    Math.max(...workMs),
    sum(workMs) / atFullSpeed.frames.length,
  ];
}

export async function reportFrames(browser: Browser, server: string, runs: number): Promise<void> {
  const rows: Row[] = [
    ['Scene', 'Longest task, ms', 'Frames dropped, %', 'Longest task, CPU ms', 'A frame, CPU ms'],
  ];
  for (const [name, scene] of Object.entries(SCENES)) {
    const all: number[][] = [];
    while (all.length < runs) all.push(await measure(browser, server, scene));
    rows.push([name, ...all[0].map((_, column) => median(all.map((each) => each[column])))]);
  }
  printTable(
    `Frames: medians of ${runs}. CPU time is taken at full speed, times ${CPU_SLOWDOWN}.`,
    rows,
  );
}
