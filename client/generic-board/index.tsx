// A board for a game that has none: the moves that are open, and the state as a tree.

import type { Ctx, Game, PlayerID, State } from 'boardgame.io';
import { ProcessGameConfig } from 'boardgame.io/internal';
import type { FunctionComponent, VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { ListedPlay } from '../../games/listed';
import './board.css';
import { MoveForm } from './MoveForm';
import { listPlays, openMoves, type Rules } from './plays';
import { StateTree } from './StateTree';
import { text } from './text';

type Dispatchers = Record<string, ((...args: unknown[]) => void) | undefined>;

/** The part of boardgame.io's board props that the generic board reads. */
export interface GenericBoardProps {
  G: unknown;
  ctx: Ctx;
  plugins?: State['plugins'];
  moves: Dispatchers;
  /** Each of these is offered, so pass only those that the host takes. */
  events?: Dispatchers;
  playerID?: PlayerID | null;
  isActive: boolean;
}

/** boardgame.io's own plugins, whose state is bookkeeping. */
const BUILT_IN = ['random', 'log', 'events'];

function shownState({ G, ctx, plugins = {} }: GenericBoardProps): Record<string, unknown> {
  const own = Object.entries(plugins).flatMap(([name, { data }]) =>
    BUILT_IN.includes(name) || data === undefined ? [] : [[name, data]],
  );
  return { G, ...(own.length > 0 && { plugins: Object.fromEntries(own) }), ctx };
}

function Plays({ rules, ...props }: GenericBoardProps & { rules: Rules }): VNode {
  const { G, ctx, moves, events = {} } = props;
  const seat = props.playerID ?? ctx.currentPlayer;
  const listing = useMemo(() => listPlays(rules, { G, ctx }, seat), [rules, G, ctx, seat]);
  const listed = 'value' in listing ? listing.value : [];

  function form(type: ListedPlay['type'], name: string): VNode {
    const own = listed.filter((play) => play.type === type && play.name === name);
    return (
      <MoveForm
        key={`${type} ${name}`}
        name={name}
        listed={own.map(({ args }) => args)}
        onPlay={(args) => (type === 'move' ? moves : events)[name]?.(...args)}
      />
    );
  }

  const isListed = (name: string): boolean =>
    listed.some((play) => play.type === 'event' && play.name === name);
  const open = [
    ...openMoves(rules, ctx, seat).map((name) => form('move', name)),
    ...Object.keys(events).flatMap((name) => (isListed(name) ? form('event', name) : [])),
  ];
  const otherEvents = Object.keys(events).filter((name) => !isListed(name));
  return (
    <section aria-label={text().moves}>
      {open.length > 0 ? open : <p class="soft">{text().noMoves}</p>}
      {'error' in listing && <p class="error">{text().notListed(listing.error)}</p>}
      {otherEvents.length > 0 && (
        <details class="generic-events">
          <summary>{text().events}</summary>
          {otherEvents.map((name) => form('event', name))}
        </details>
      )}
    </section>
  );
}

/** The latest value that differed from this one. */
function useEarlier<Value>(value: Value): Value {
  const seen = useRef({ earlier: value, latest: value });
  if (JSON.stringify(value) !== JSON.stringify(seen.current.latest)) {
    seen.current = { earlier: seen.current.latest, latest: value };
  }
  return seen.current.earlier;
}

/** Makes a game's board. It fills its box, and scrolls inside it. */
export function genericBoard(game: Game): FunctionComponent<GenericBoardProps> {
  // A copy: boardgame.io writes its defaults into the game.
  const rules = ProcessGameConfig({ ...game });
  return function GenericBoard(props) {
    const state = shownState(props);
    // `ctx` changes with every move, and would open each time.
    const before = { ...useEarlier(state), ctx: state.ctx };
    return (
      <div class="generic-board">
        {props.isActive && props.ctx.gameover === undefined && <Plays rules={rules} {...props} />}
        <section aria-label={text().state}>
          <StateTree key={props.playerID} value={state} before={before} />
        </section>
      </div>
    );
  };
}
