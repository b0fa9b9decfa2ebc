/** A board that would have to shrink beyond this to fit its height scrolls instead. */
const MIN_SCALE_FOR_HEIGHT = 0.55;

/** A board that outgrows its frame this often between two moves is sizing itself by the frame. */
const MAX_SHRINKS = 4;

/**
 * Shrinks a board that is larger than its box, as a phone does a wide page. The frame is enlarged
 * and scaled from outside, so the board's own measurements and pointer positions stay true.
 */
export class FrameFitter {
  readonly #frame: HTMLIFrameElement;
  readonly #observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
  #scale = 1;
  #boxSize = '';
  #shrinks = 0;

  /** The frame has loaded. Its body is watched too, since a board grows as its pictures arrive. */
  constructor(frame: HTMLIFrameElement) {
    this.#frame = frame;
    this.#observer.observe(frame.parentElement!);
    if (frame.contentDocument) this.#observer.observe(frame.contentDocument.body);
  }

  /** Call it when the board has drawn something new. */
  update(): void {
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

    const { scrollTop } = page;
    const needed = this.#measure(page);
    const forWidth = Math.min(1, width / needed.width);
    const forHeight = height / needed.height;
    const scale = forHeight < MIN_SCALE_FOR_HEIGHT ? forWidth : Math.min(forWidth, forHeight);

    const boxSize = `${width}×${height}`;
    if (scale < this.#scale && boxSize === this.#boxSize) this.#shrinks++;
    this.#boxSize = boxSize;
    this.#scale = this.#shrinks < MAX_SHRINKS ? scale : 1;
    this.#scaleTo(this.#scale);
    page.scrollTop = scrollTop;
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
