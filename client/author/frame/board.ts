/** The script of the page that holds an author's board. The table shows that page in a frame. */
import type { ComponentChild, ComponentType } from 'preact';
import type * as Compat from 'preact/compat';
import type { BoardWindow, ShowBoard, StockProps } from './protocol';

/** The project's React, or Preact's stand-in for it. The two are alike in all that is used here. */
interface Renderer extends Pick<typeof Compat, 'Component' | 'createElement' | 'flushSync'> {
  createRoot: (container: Element) => { render(node: ComponentChild): void };
}

interface AuthorsParts {
  Board: ComponentType<StockProps>;
  Wrapper?: ComponentType<StockProps>;
}

/**
 * Makes a function that copies a value, and gives the same copy while the value stays equal. So a
 * board that sorts its hand in place cannot change the match, and its effects run only on a change.
 */
function makeCopier(): <Value>(key: string, value: Value) => Value {
  const copies = new Map<string, { json: string; copy: unknown }>();
  return <Value>(key: string, value: Value) => {
    if (typeof value !== 'object' || value === null) return value;
    const json = JSON.stringify(value);
    if (copies.get(key)?.json !== json) copies.set(key, { json, copy: JSON.parse(json) });
    return copies.get(key)!.copy as Value;
  };
}

/** Makes a function that gives the board's element for some props. */
export function boardMaker(
  h: Renderer['createElement'],
  { Board, Wrapper }: AuthorsParts,
): (props: StockProps) => ComponentChild {
  const copy = makeCopier();
  return ({ moves, events, ...others }) => {
    const copied = Object.entries(others).map(([key, value]) => [key, copy(key, value)]);
    const props = { ...Object.fromEntries(copied), moves, events } as StockProps;
    const board = h('div', { className: 'bgio-client' }, h(Board, props));
    return Wrapper ? h(Wrapper, props, board) : board;
  };
}

/** A board that throws what the author's module threw while it was loading. */
function failing(error: unknown): AuthorsParts {
  return {
    Board() {
      throw error;
    },
  };
}

async function openBoard(
  renderer: Renderer,
  load: () => Promise<AuthorsParts>,
): Promise<ShowBoard> {
  const { Component, createElement: h, createRoot, flushSync } = renderer;
  const boardOf = boardMaker(h, await load().catch(failing));
  const root = createRoot(document.getElementById('root')!);

  class Boundary extends Component<{ onError: (error: unknown) => void }, { failed?: true }> {
    static override getDerivedStateFromError = () => ({ failed: true });
    override componentDidCatch(error: unknown): void {
      this.props.onError(error);
    }
    render(): ComponentChild {
      return this.state?.failed ? null : this.props.children;
    }
  }

  return (given, onFailure) => {
    function fail(error: unknown): void {
      console.error(error);
      // For whatever watches the page's errors, as the workbench does.
      dispatchEvent(new ErrorEvent('error', { error }));
      onFailure(String(error));
    }
    if (!given) return root.render(null);
    // The key keeps one player's selection from the next who takes the device.
    const node = h(Boundary, { key: given.playerID, onError: fail }, boardOf(given));
    // At once, since the table measures the board next.
    flushSync(() => root.render(node));
  };
}

/** `links` are the addresses of style sheets on other sites. The board does not wait for them. */
export function offerBoard(
  renderer: Renderer,
  links: string[],
  load: () => Promise<AuthorsParts>,
): void {
  for (const href of links) {
    document.head.append(
      Object.assign(document.createElement('link'), { rel: 'stylesheet', href }),
    );
  }
  (window as BoardWindow).openBoard = () => openBoard(renderer, load);
}
