import type { CDPSession, Locator, Page } from '@playwright/test';
import { HANDLE_PX } from '../../client/games/carrom/input/striker';
import { BASE_CIRCLE_X, BASELINE_Y, type Point } from '../../games/carrom/geometry';
import type { Stroke } from '../../games/carrom/striker';
import { expect } from './fixtures';
import { savedRecord } from './site-helpers';

/** The board's width in millimetres, frame included. */
const BOARD_MM = 808;

export const STRIKER: Point = { x: 0, y: BASELINE_Y };
/** Coins in the far corners, which drop to any firm stroke from the middle aimed at them. */
export const FAR_RIGHT: Point = { x: 318, y: 350 };
export const FAR_LEFT: Point = { x: -318, y: 350 };
export const FAR_RIGHT_POCKET: Point = { x: 348, y: 348 };

export function boardIn(scope: Page | Locator): Locator {
  return scope.getByRole('application');
}

/** Waits until the board takes this player's input. */
export async function waitForInput(board: Locator): Promise<void> {
  await expect(board).toHaveAttribute('data-active', 'true');
}

/** Opens a game on one device, and waits until the board takes input. */
export async function openBoard(page: Page, query = ''): Promise<Locator> {
  await page.goto(`/play/carrom?mode=device&${query}`);
  await waitForInput(boardIn(page));
  return boardIn(page);
}

/** Where the window shows a point given in millimetres, with y up the screen. */
export async function pixelOf(board: Locator, { x, y }: Point): Promise<Point> {
  const box = (await board.boundingBox())!;
  return {
    x: box.x + box.width * (0.5 + x / BOARD_MM),
    y: box.y + box.height * (0.5 - y / BOARD_MM),
  };
}

/** What is drawn, in whole millimetres with y up the screen. */
export function drawn(board: Locator, selector = '.carrom-pieces > g') {
  return board.locator(selector).evaluateAll((discs) =>
    discs.map((disc) => {
      const { e, f } = (disc as SVGGElement).transform.baseVal.getItem(0).matrix;
      return { kind: disc.getAttribute('data-kind'), x: Math.round(e) + 0, y: 0 - Math.round(f) };
    }),
  );
}

export async function strikerOn(board: Locator): Promise<Point> {
  const [{ x, y }] = await drawn(board, '[data-kind="striker"]');
  return { x, y };
}

/** The strokes of the game on this device, as they were saved. */
export async function strokesPlayed(page: Page): Promise<Stroke[]> {
  const { steps } = await savedRecord(page);
  return steps.slice(1).map((step: { move: { args: unknown[] } }) => step.move.args[0]);
}

export const bearingOf = ({ vx, vy }: Stroke) => (Math.atan2(vx, vy) * 180) / Math.PI;
export const speedOf = ({ vx, vy }: Stroke) => Math.hypot(vx, vy);

/** A mouse or a finger, in window pixels. */
export interface Pointer {
  down(at: Point): Promise<void>;
  move(to: Point): Promise<void>;
  up(): Promise<void>;
}

export function mouseOf({ mouse }: Page): Pointer {
  return {
    down: ({ x, y }) => mouse.move(x, y).then(() => mouse.down()),
    move: ({ x, y }) => mouse.move(x, y),
    up: () => mouse.up(),
  };
}

/** Real touches. They carry their own time, so a slow machine does not change the gesture. */
export class Finger implements Pointer {
  #seconds = Date.now() / 1000;
  #at: Point = { x: 0, y: 0 };

  private constructor(readonly session: CDPSession) {}

  static async on(page: Page): Promise<Finger> {
    return new Finger(await page.context().newCDPSession(page));
  }

  rest(ms: number): void {
    this.#seconds += ms / 1000;
  }

  down = (at: Point) => this.#send('touchStart', [(this.#at = at)]);
  move = (to: Point) => this.#send('touchMove', [(this.#at = to)]);
  up = () => this.#send('touchEnd', []);
  interrupt = () => this.#send('touchCancel', []);
  addSecond = (at: Point) => this.#send('touchStart', [this.#at, at]);

  async #send(type: 'touchStart' | 'touchMove' | 'touchEnd' | 'touchCancel', points: Point[]) {
    this.rest(16);
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    await this.session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints,
      timestamp: this.#seconds,
    });
  }
}

/** Presses at a pixel and moves by `by` in three steps, without letting go. */
export async function drag(pointer: Pointer, from: Point, by: Point): Promise<Point> {
  const after = (share: number) => ({ x: from.x + by.x * share, y: from.y + by.y * share });
  await pointer.down(from);
  for (const share of [1 / 3, 2 / 3, 1]) await pointer.move(after(share));
  return after(1);
}

/** One of the sliders that go with a board, and its box in the window. */
export async function sliderOf(board: Locator, name: 'place' | 'wheel' | 'power') {
  const box = (await board.locator('../..').locator(`.carrom-${name}`).boundingBox())!;
  return {
    width: box.width,
    at: (along: number) => ({ x: box.x + along, y: box.y + box.height / 2 }),
  };
}

export async function tap(pointer: Pointer, at: Point): Promise<void> {
  await pointer.down(at);
  await pointer.up();
}

/** Taps the striker's slider at the place for `x`, for a shooter at the bottom of the screen. */
export async function slideTo(board: Locator, pointer: Pointer, x: number): Promise<void> {
  const { width, at } = await sliderOf(board, 'place');
  await tap(pointer, at(width / 2 + (x / BASE_CIRCLE_X) * (width / 2 - HANDLE_PX / 2)));
}

/**
 * Shoots straight at `target` with whichever controls are showing. The power is that of a pull by a
 * share of the board's width.
 */
export async function shootAt(board: Locator, pointer: Pointer, target: Point, share = 0.23) {
  await waitForInput(board);
  const striker = await strikerOn(board);
  const [from, to] = [await pixelOf(board, striker), await pixelOf(board, target)];
  if (await board.locator('../..').locator('.carrom-power').isVisible()) {
    await tap(pointer, to);
    await expect(board.locator('.carrom-gauge')).toBeAttached();
    const { width, at } = await sliderOf(board, 'power');
    await drag(pointer, at(HANDLE_PX / 2), { x: ((width - HANDLE_PX) * share) / 0.36, y: 0 });
  } else {
    const scale = (share * BOARD_MM) / Math.hypot(target.x - striker.x, target.y - striker.y);
    await drag(pointer, from, { x: (from.x - to.x) * scale, y: (from.y - to.y) * scale });
  }
  await pointer.up();
}
