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
