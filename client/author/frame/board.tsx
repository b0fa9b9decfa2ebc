/** The script of the page that holds an author's board. The table shows that page in a frame. */
import type { ComponentChildren, ComponentType } from 'preact';
// Loading `compat` turns on React's ways, such as `width: 48` for 48px, in a board that imports no React.
import { render } from 'preact/compat';
import { useErrorBoundary } from 'preact/hooks';
import BOARDS from 'virtual:tavolo/boards';
import type { BoardWindow, StockProps } from './protocol';

interface BoundaryProps {
  onError: (error: unknown) => void;
  children: ComponentChildren;
}

function Boundary({ onError, children }: BoundaryProps): ComponentChildren {
  const [error] = useErrorBoundary(onError);
  return error ? null : children;
}

/**
 * Makes a function that copies a value, and gives the same copy while the value stays equal. So a
 * board that sorts its hand in place cannot change the match, and its effects run only on a change.
 */
function makeCopier(): <Value>(key: string, value: Value) => Value {
  const copies = new Map<string, { json: string; copy: unknown }>();
  return <Value,>(key: string, value: Value) => {
    if (typeof value !== 'object' || value === null) return value;
    const json = JSON.stringify(value);
    if (copies.get(key)?.json !== json) copies.set(key, { json, copy: JSON.parse(json) });
    return copies.get(key)!.copy as Value;
  };
}

/** The board, or one that throws what the author's module threw while it was loading. */
function loadBoard(game: string): Promise<ComponentType<StockProps>> {
  return BOARDS[game]().catch((error: unknown) => () => {
    throw error;
  });
}

(window as BoardWindow).openBoard = async (game) => {
  const Board = await loadBoard(game);
  const root = document.querySelector('.bgio-client')!;
  const copy = makeCopier();

  return (given, onFailure) => {
    function fail(error: unknown): void {
      console.error(error);
      // For whatever watches the page's errors, as the workbench does.
      dispatchEvent(new ErrorEvent('error', { error }));
      onFailure(String(error));
    }
    if (!given) return render(null, root);
    const { moves, events, ...others } = given;
    const copied = Object.entries(others).map(([key, value]) => [key, copy(key, value)]);
    const props = { ...Object.fromEntries(copied), moves, events } as StockProps;
    // The key keeps one player's selection from the next who takes the device.
    render(
      <Boundary key={props.playerID} onError={fail}>
        <Board {...props} />
      </Boundary>,
      root,
    );
  };
};
