/** A board on boardgame.io's usual props, the author's or else the generic one, as one of the site's. */
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { EVENT_NAMES, isOpenEvent } from '../../games/events';
import type { TableGame } from '../../games/traits';
import type { BoardProps, GameView } from '../games/contract';
import { genericBoard } from '../generic-board';
import { BoardFrame } from './BoardFrame';
import './stock-board.css';
import { useStockProps } from './stock-props';
import { text } from './text';

/** Not `instanceof`, since a board has a window of its own. */
const isDomEvent = (value: unknown): boolean => 'preventDefault' in Object(value);

export function stockBoard(game: TableGame, hasBoard: boolean): GameView['Board'] {
  const GenericBoard = genericBoard(game);

  return function StockBoard(given: BoardProps<unknown>): VNode {
    const props = useStockProps(given);
    const [failure, setFailure] = useState<{ message: string; at: string }>();
    // A board that has failed is tried again at the next position, and for the next player.
    const at = `${props._stateID}/${props.playerID}`;
    const failed = failure?.at === at;

    // The author's board gets every event. One that players may not send only says so.
    const [closedEvent, setClosedEvent] = useState<string>();
    const events = useMemo(() => {
      const send =
        (name: string) =>
        (...given: unknown[]): void => {
          // As a handler, an event is called with the click.
          const args = given.filter((arg) => arg !== undefined && !isDomEvent(arg));
          if (isOpenEvent(game, { name, args })) props.events[name](...args);
          else setClosedEvent(name);
        };
      return Object.fromEntries(EVENT_NAMES.map((name) => [name, send(name)]));
    }, [props.events]);

    return (
      <div class="author-board">
        {hasBoard && (
          <BoardFrame
            game={game.name}
            props={failed ? undefined : { ...props, events }}
            onFailure={(message) => setFailure({ message, at })}
          />
        )}
        {failed && (
          <p class="error" role="alert">
            {text().boardFailed} <code translate={false}>{failure.message}</code>
          </p>
        )}
        {closedEvent && (
          <p class="error" role="alert">
            {text().closedEvent} <code translate={false}>{`events: { ${closedEvent}: true }`}</code>
          </p>
        )}
        {(failed || !hasBoard) && (
          <GenericBoard
            {...props}
            events={Object.fromEntries(
              Object.keys(props.events).map((name) => [name, events[name]]),
            )}
          />
        )}
      </div>
    );
  };
}
