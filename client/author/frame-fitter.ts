/** A board that would have to shrink beyond this to fit its height scrolls instead. */
const MIN_SCALE_FOR_HEIGHT = 0.55;
/** One that cannot scroll shrinks further. */
const MIN_SCALE_FOR_CLIPPED = 0.45;

/** A board that fits its width only below this is hard to read and to tap. */
const MIN_READABLE_SCALE = 0.55;
const ZOOMED_SCALE = 0.8;

/** A board that outgrows its frame this often between two moves is sizing itself by the frame. */
const MAX_SHRINKS = 4;

const PHONE_WIDTH = 700;

/** A workbench's seat is narrow too, but has a mouse and a large screen. */
export const startsZoomed = (): boolean => top!.innerWidth < PHONE_WIDTH;

/** What an app that fills its window, and never scrolls, has cut off the board and its rows. */
function clippedHeight(page: Element): number {
  const board = page.querySelector('.bgio-client > *');
  const shells = [...page.querySelectorAll('body, #root')];
  if (!board || !shells.some((each) => getComputedStyle(each).overflowY === 'hidden')) return 0;
  return [board, ...board.children]
    .filter(({ clientWidth }) => clientWidth > 0.9 * board.clientWidth)
    .reduce((sum, each) => sum + each.scrollHeight - each.clientHeight, 0);
}

/**
 * Shrinks a board that is larger than its box, as a phone does a wide page. The frame is enlarged
 * and scaled from outside, so the board's own measurements and pointer positions stay true.
 */
export class FrameFitter {
  readonly #frame: HTMLIFrameElement;
  readonly #observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
  readonly #onTiny: (isTiny: boolean) => void;
  #isZoomed = false;
  #scale = 1;
  #boxSize = '';
  #shrinks = 0;

  /** The frame has loaded. Its body is watched too, since a board grows as its pictures arrive. */
  constructor(frame: HTMLIFrameElement, onTiny: (isTiny: boolean) => void) {
    this.#frame = frame;
    this.#onTiny = onTiny;
    this.#observer.observe(frame.parentElement!);
    if (frame.contentDocument) this.#observer.observe(frame.contentDocument.body);
  }

  /** Call it when the board has drawn something new. Zoomed in, a tiny board scrolls instead. */
  update(isZoomed: boolean): void {
    this.#isZoomed = isZoomed;
    if (this.#shrinks < MAX_SHRINKS) this.#shrinks = 0;
    this.#fit();
  }

  stop(): void {
    this.#observer.disconnect();
  }

  #fit(): void {
    const page = this.#frame.contentDocument?.scrollingElement;
    if (!page || this.#shrinks >= MAX_SHRINKS) return;
    const { clientWidth: width, clientHeight: height } = this.#frame.parentElement!;
    if (width === 0) return;

    const { scrollTop, scrollLeft } = page;
    const needed = this.#measure(page);
    this.#scaleTo(1);
    const forWidth = Math.min(1, width / needed.width);
    const forHeight = height / needed.height;
    const unclipped = Math.max(MIN_SCALE_FOR_CLIPPED, height / (height + clippedHeight(page)));
    const fitted = Math.min(forWidth, unclipped, forHeight < MIN_SCALE_FOR_HEIGHT ? 1 : forHeight);
    const isTiny = forWidth < MIN_READABLE_SCALE;
    this.#onTiny(isTiny);
    const scale = isTiny && this.#isZoomed ? ZOOMED_SCALE : fitted;

    const boxSize = `${width}×${height}`;
    if (scale < this.#scale && boxSize === this.#boxSize) this.#shrinks++;
    this.#boxSize = boxSize;
    this.#scale = this.#shrinks < MAX_SHRINKS ? scale : 1;
    this.#scaleTo(this.#scale);
    Object.assign(page, { scrollTop, scrollLeft });
  }

  /**
   * The size that shows the whole board. A centred board overflows on both sides, and a page counts
   * only one. In a frame of the page's size it still overflows, by half of what is missing.
   */
  #measure(page: Element): { width: number; height: number } {
    this.#scaleTo(1);
    const { scrollWidth, scrollHeight } = page;
    const { style, clientWidth, clientHeight } = this.#frame;
    style.width = `${Math.max(scrollWidth, clientWidth)}px`;
    const width = scrollWidth + 2 * (page.scrollWidth - page.clientWidth);
    this.#scaleTo(1);
    style.height = `${Math.max(scrollHeight, clientHeight)}px`;
    return { width, height: scrollHeight + 2 * (page.scrollHeight - page.clientHeight) };
  }

  #scaleTo(scale: number): void {
    const size = `${100 / scale}%`;
    Object.assign(this.#frame.style, { width: size, height: size, transform: `scale(${scale})` });
  }
}
