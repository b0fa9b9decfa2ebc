import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { BoardWindow, StockProps } from './frame/protocol';
import { FrameFitter } from './frame-fitter';
import { text } from './text';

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
  const [fitter, setFitter] = useState<FrameFitter>();
  useEffect(() => () => fitter?.stop(), [fitter]);

  useLayoutEffect(() => {
    if (!fitter) return;
    // A frame that shows the browser's error page has no document, and its window cannot be read.
    const board = frame.current!.contentDocument?.defaultView as BoardWindow | undefined;
    if (board?.showBoard) board.showBoard(props, onFailure);
    else if (props) onFailure(text().notLoaded);
    fitter.update();
  });

  return (
    <div class="author-frame" hidden={!props}>
      <iframe
        ref={frame}
        src={page}
        title={text().board}
        onLoad={({ currentTarget }) => setFitter(new FrameFitter(currentTarget))}
      />
    </div>
  );
}
