import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { SCRIPTS } from 'virtual:tavolo-frame-scripts';
import { DRAWN, type BoardWindow, type ShowBoard, type StockProps } from './frame/protocol';
import { FrameFitter, startsZoomed } from './frame-fitter';
import { text } from './text';

export interface BoardFrameProps {
  game: string;
  /** Without them the frame is hidden, but stays loaded. */
  props?: StockProps;
  onFailure: (message: string) => void;
}

const showFailure: ShowBoard = (props, onFailure) => props && onFailure(text().notLoaded);

/** Runs the script of this page's own build in the frame, so a deploy changes no board in mid-match. */
async function openBoard(
  { contentDocument: page }: HTMLIFrameElement,
  game: string,
): Promise<ShowBoard> {
  // A frame that shows the browser's error page has no document.
  if (!page) return showFailure;
  const script = Object.assign(page.createElement('script'), {
    type: 'module',
    src: SCRIPTS[game],
  });
  await new Promise((done) =>
    page.head.append(Object.assign(script, { onload: done, onerror: done })),
  );
  return (page.defaultView as BoardWindow | null)?.openBoard?.() ?? showFailure;
}

/**
 * An author's board in a page of its own, as it was written to be. Its styles and the table's cannot
 * meet, and only that page's security policy allows inline styles.
 */
export function BoardFrame({ game, props, onFailure }: BoardFrameProps): VNode {
  const [opened, setOpened] = useState<{ frame: HTMLIFrameElement; show: ShowBoard }>();
  const [isTiny, setTiny] = useState(false);
  const [isZoomed, setZoomed] = useState(startsZoomed);
  const fitter = useMemo(() => opened && new FrameFitter(opened.frame, setTiny), [opened]);
  useEffect(() => () => fitter?.stop(), [fitter]);

  useLayoutEffect(() => {
    opened?.show(props, onFailure);
    fitter?.update(isZoomed);
  });
  useLayoutEffect(
    () => void opened?.frame.parentElement?.dispatchEvent(new Event(DRAWN)),
    [opened],
  );

  return (
    <div class="author-frame" hidden={!props} data-state={props?._stateID}>
      <iframe
        src="/board-frame"
        title={text().board}
        onLoad={async ({ currentTarget: frame }) =>
          setOpened({ frame, show: await openBoard(frame, game) })
        }
      />
      {isTiny && (
        <button type="button" class="button" onClick={() => setZoomed(!isZoomed)}>
          {isZoomed ? text().zoomOut : text().zoomIn}
        </button>
      )}
    </div>
  );
}
