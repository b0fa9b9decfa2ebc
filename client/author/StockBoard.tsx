/** A board on boardgame.io's usual props, the author's or else the generic one, as one of the site's. */
import type { VNode } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { EVENT_NAMES, isOpenEvent } from '../../games/events';
import { isBlankView } from '../../games/secrets';
import type { TableGame } from '../../games/traits';
import type { BoardProps, GameView } from '../games/contract';
import { SessionContext } from '../match-view/context';
import { useLoaded } from '../ui/use-loaded';
import { asOnline, doubleClickGuard, withoutDomEvents } from './board-plays';
import { BoardFrame } from './BoardFrame';
import { BoardStill } from './BoardStill';
import './stock-board.css';
import { useStockProps } from './stock-props';
import { text } from './text';

const Frame = import.meta.env.PRERENDER ? BoardStill : BoardFrame;

export async function stockBoard(game: TableGame, hasBoard: boolean): Promise<GameView['Board']> {
  const loadGeneric = async () => (await import('../generic-board')).genericBoard(game);
  const OnlyBoard = hasBoard ? undefined : await loadGeneric();

  return function StockBoard(given: BoardProps<unknown>): VNode {
    const props = useStockProps(given);
    const [failure, setFailure] = useState<{ message: string; at: string }>();
    // A board that has failed is tried again at the next position, and for the next player.
    const at = `${props._stateID}/${props.playerID}`;
    const failed = failure?.at === at;
    const { value: GenericBoard = OnlyBoard } = useLoaded(loadGeneric, failure !== undefined);

    // The author's board gets every event. One that players may not send only says so.
    const [closedEvent, setClosedEvent] = useState<string>();
    const events = useMemo(() => {
      const send =
        (name: string) =>
        (...given: unknown[]): void => {
          const args = withoutDomEvents(given).filter((arg) => arg !== undefined);
          if (isOpenEvent(game, { name, args })) props.events[name](...args);
          else setClosedEvent(name);
        };
      return Object.fromEntries(EVENT_NAMES.map((name) => [name, send(name)]));
    }, [props.events]);

    const session = useContext(SessionContext)!;
    const guard = useMemo(() => doubleClickGuard(() => session.viewer), [session]);
    function guardFrame({ target }: Event): void {
      (target as HTMLIFrameElement).contentDocument?.addEventListener('click', guard, true);
    }

    const isSeated = session.mySeats.length > 0;
    const isBlank = props.playerID === null && isBlankView(game, props.G);
    // A player's page has only the spectator's view until it has connected.
    if (isBlank) return <p class="no-view soft">{!isSeated && text().noSpectators}</p>;

    // Many a board throws without a `playerID`, which is nothing to tell somebody who is yet to get one.
    const isWaiting = asOnline(session)?.table.value.status === 'waiting';
    const showsFailure = failed && !(props.playerID === null && (isWaiting || isSeated));

    return (
      <div class="author-board" onClickCapture={guard} onLoadCapture={guardFrame}>
        {hasBoard && (
          <Frame
            game={game.name}
            props={failed ? undefined : { ...props, events }}
            onFailure={(message) => setFailure({ message, at })}
          />
        )}
        {showsFailure && (
          <p class="error" role="alert">
            {text().boardFailed} <code translate={false}>{failure.message}</code>
          </p>
        )}
        {closedEvent && (
          <p class="error" role="alert">
            {text().closedEvent} <code translate={false}>{`events: { ${closedEvent}: true }`}</code>
          </p>
        )}
        {GenericBoard && (showsFailure || !hasBoard) && (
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
