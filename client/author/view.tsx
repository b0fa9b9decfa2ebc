/** The adapter from a plain boardgame.io game, and a board on its usual props, to the site. */
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { EVENT_NAMES, isOpenEvent } from '../../games/events';
import type { Move, TableGame } from '../../games/traits';
import type { About } from '../../protocol/about';
import type { BoardProps, GameView } from '../games/contract';
import { genericBoard } from '../generic-board';
import { writeCall } from '../generic-board/plays';
import { BoardFrame } from './BoardFrame';
import { useStockProps } from './stock-props';
import { text } from './text';
import { inLanguage } from './words';

/** In characters, of a move in the move list and in the status line. */
const MAX_NOTATION = 24;
const MAX_NARRATION = 80;

function writeMove(move: Move, length: number): string {
  const written = move.args.length > 0 ? writeCall(move) : move.name;
  const characters = Array.from(written);
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : written;
}

/** Not `instanceof`, since a board has a window of its own. */
const isDomEvent = (value: unknown): boolean => 'preventDefault' in Object(value);

function makeBoard(game: TableGame, boardPage?: string): GameView['Board'] {
  const GenericBoard = genericBoard(game);

  return function AuthorBoard(given: BoardProps<unknown>): VNode {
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
        {boardPage && (
          <BoardFrame
            page={boardPage}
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
        {(failed || !boardPage) && (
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

/** `boardPage` is the address of the page that holds the author's board, if there is one. */
export function authorView(game: TableGame, about: About, boardPage?: string): GameView {
  function Rules(): VNode {
    const paragraphs = inLanguage(about.rules ?? '').split(/\n\s*\n/);
    return (
      <>
        {paragraphs.map((paragraph) => (
          <p>{paragraph}</p>
        ))}
      </>
    );
  }

  return {
    game,
    // Only the author knows the shape of `G`. A board that cannot draw one fails in its own frame.
    parseState: (G) => ({ value: G }),
    Board: makeBoard(game, boardPage),
    shape: 'any',
    SeatBadge({ seat }) {
      const role = about.seats[Number(seat)];
      return role ? <>{inLanguage(role)}</> : null;
    },
    notate: ({ move }) => (move ? writeMove(move, MAX_NOTATION) : ''),
    narrate({ move }, _, nameOf = (seat) => seat) {
      return move ? `${nameOf(move.playerID)}: ${writeMove(move, MAX_NARRATION)}` : '';
    },
    writeHint: (move) => writeMove(move, MAX_NARRATION),
    explain: ({ reason }) => reason,
    loadRules: async () => Rules,
  };
}
