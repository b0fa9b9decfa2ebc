import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { BoardWindow, StockProps } from './frame/protocol';
import { text } from './text';

/** A board that would have to shrink beyond this to fit its height scrolls instead. */
const MIN_SCALE_FOR_HEIGHT = 0.55;

/**
 * Shrinks a board that is larger than its box, as a phone does a wide page. The frame is enlarged
 * and scaled from outside, so the board's own measurements and pointer positions stay true.
 */
function fit(frame: HTMLIFrameElement): void {
  if (!frame.isConnected) return;
  const { clientWidth: width, clientHeight: height } = frame.parentElement!;
  const page = frame.contentDocument?.scrollingElement;
  if (!page || width === 0) return;
  const scaleTo = (scale: number): void => {
    Object.assign(frame.style, { width: `${100 / scale}%`, height: `${100 / scale}%`, scale });
  };
  const { scrollTop } = page;
  scaleTo(1);
  const forWidth = page.scrollWidth > width ? width / page.scrollWidth : 1;
  const forHeight = height / page.scrollHeight;
  scaleTo(forHeight < MIN_SCALE_FOR_HEIGHT ? forWidth : Math.min(forWidth, forHeight));
  page.scrollTop = scrollTop;
}

interface BoardFrameProps {
  page: string;
  /** Without them the frame is hidden, but stays loaded. */
  props?: StockProps;
  onFailure: (message: string) => void;
}

/**
 * An author's board in a page of its own, as it was written to be. Its styles and the table's cannot
 * meet, and only that page's security policy allows inline styles.
 */
export function BoardFrame({ page, props, onFailure }: BoardFrameProps): VNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const [loads, setLoads] = useState(0);

  useLayoutEffect(() => {
    if (loads === 0) return;
    // A frame that shows the browser's error page has no document, and its window cannot be read.
    const board = frame.current!.contentDocument?.defaultView as BoardWindow | undefined;
    if (board?.showBoard) board.showBoard(props, onFailure);
    else if (props) onFailure(text().notLoaded);
    fit(frame.current!);
  });

  useEffect(() => {
    const element = frame.current!;
    const resizing = new ResizeObserver(() => requestAnimationFrame(() => fit(element)));
    resizing.observe(element.parentElement!);
    // A board also changes size by itself, as when its pictures arrive.
    const body = element.contentDocument?.body;
    if (body) resizing.observe(body);
    return () => resizing.disconnect();
  }, [loads]);

  return (
    <div class="author-frame" hidden={!props}>
      <iframe ref={frame} src={page} title={text().board} onLoad={() => setLoads(loads + 1)} />
    </div>
  );
}
