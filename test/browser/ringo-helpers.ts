import { expect, type Locator, type Page } from '@playwright/test';

/** A page with one board, or the part of a page that holds one. */
type Scope = Page | Locator;

export function cell(scope: Scope, name: string): Locator {
  return scope.locator(`.ringo-board [data-cell="${name}"]`);
}

/** Waits for this screen's turn, then clicks the piece and its destination. */
export async function playMove(scope: Scope, from: string, to: string): Promise<void> {
  await expect(cell(scope, from)).toHaveAttribute('aria-label', /can move|può muovere/);
  await cell(scope, from).click();
  await expect(cell(scope, to)).toHaveAttribute('aria-label', /move here|muovi qui/);
  await cell(scope, to).click();
}

/** The board while the person at this screen may move. */
export function activeBoard(scope: Scope): Locator {
  return scope.locator('.ringo-board[data-active="true"]');
}

/** One move each, after which it is Ada's turn again. */
export async function openingMoves({ ada, ben }: { ada: Page; ben: Page }): Promise<void> {
  await playMove(ada, 'b5', 'b4');
  await playMove(ben, 'b1', 'b2');
  await expect(activeBoard(ada)).toBeVisible();
}

/** The places of the pieces that are drawn, sorted. Each attacker in the castle is an `o`. */
export function piecesShown(scope: Scope): Promise<{ attackers: string[]; defenders: string[] }> {
  return scope.locator('.ringo-board').evaluate((board) => {
    const placesOf = (side: string) =>
      [...board.querySelectorAll(`[data-side="${side}"]`)]
        .map((piece) => piece.getAttribute('data-place') ?? '')
        .sort();
    return { attackers: placesOf('attackers'), defenders: placesOf('defenders') };
  });
}

/** Starts a game on this device, with the given fields of `setupData`. */
export async function openGame(page: Page, setup: Record<string, string> = {}): Promise<void> {
  await page.goto(`/play/ringo?${new URLSearchParams({ mode: 'device', ...setup })}`);
  await expect(activeBoard(page)).toBeVisible();
}

export async function centreOf(target: Locator): Promise<{ x: number; y: number }> {
  const box = await target.boundingBox();
  if (!box) throw new Error(`${target.toString()} is not on the screen`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The place that each mark of one kind is on: `last`, `held`, `open` or `aimed`. */
export function marked(scope: Scope, kind: string): Promise<string[]> {
  return scope
    .locator(`.ringo-wash[data-kind="${kind}"]`)
    .evaluateAll((marks) => marks.map((mark) => mark.getAttribute('data-at') ?? '').sort());
}

export function piece(scope: Scope, place: string): Locator {
  return scope.locator(`.ringo-board [data-place="${place}"]`);
}
