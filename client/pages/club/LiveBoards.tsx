// The matches that are being played, as small boards. Each watches its match as any spectator does,
// so it can show nothing that a spectator may not see.

import type { VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useMemo } from 'preact/hooks';
import { isBlankView } from '../../../games/secrets';
import { findMatch, isRunning, matchesOf } from '../../../protocol/club/club';
import { findCard } from '../../games';
import { GameContext, type LoadedGame } from '../../games/context';
import type { GameCard } from '../../games/contract';
import { SessionContext } from '../../match-view/context';
import { pageVisible } from '../../match-view/screen';
import { OnlineSession } from '../../session/online-session';
import { fetchRecord, fetchSeatRecord, fetchTable } from '../../transport/lobby';
import { matchPath } from '../../ui/paths';
import { hushBoards } from '../../ui/tones';
import { useLoaded } from '../../ui/use-loaded';
import { WithNames } from '../../ui/WithNames';
import { useClub } from './context';
import './live-boards.css';
import { bySide } from './Results';
import { text } from './text';

async function load(card: GameCard, matchID: string) {
  const [view, table, record] = await Promise.all([
    card.load(),
    fetchTable(matchID),
    fetchRecord(matchID),
  ]);
  return { game: { card, view }, table, record };
}

function Watching({
  game,
  table,
  record,
}: Awaited<ReturnType<typeof load>> & { game: LoadedGame }): VNode {
  const { matchID } = table;
  const session = useMemo(
    () =>
      new OnlineSession({
        game: game.view.game,
        table,
        record,
        socket: { server: location.origin },
        fetchRecord: () => fetchRecord(matchID),
        fetchSeatRecord: (key) => fetchSeatRecord(matchID, key),
      }),
    [],
  );
  useLayoutEffect(() => {
    session.start();
    return () => session.stop();
  }, []);
  const { shown, playout } = session.cursor;
  return (
    <GameContext.Provider value={game}>
      <SessionContext.Provider value={session}>
        <div>
          <game.view.Board
            position={shown.value}
            playout={playout.value}
            viewpoint="0"
            active={false}
            onMove={() => {}}
          />
        </div>
      </SessionContext.Provider>
    </GameContext.Provider>
  );
}

/** The game's picture stands in until the match has arrived, and for one that cannot be watched. */
function Board({ card, matchID }: { card: GameCard; matchID: string }): VNode {
  const { value } = useLoaded(() => load(card, matchID));
  const [error] = useErrorBoundary();
  const isBlank = value && isBlankView(value.game.view.game, value.record.steps[0].G);
  return value && !error && !isBlank ? <Watching {...value} /> : <card.Picture />;
}

/** Shows the first `most`: a tournament's leaders, then free play. The others are in the lists. */
export function LiveBoards({ most }: { most: number }): VNode | null {
  const { club, nameOf } = useClub();
  useLayoutEffect(hushBoards, []);
  const running = matchesOf(club).filter(isRunning);
  if (running.length === 0) return null;
  return (
    <section aria-label={text().beingPlayed}>
      <ul class="live-boards">
        {running.slice(0, most).map(({ matchID, players, sides }) => {
          const card = findCard(findMatch(club, matchID)!.terms.gameName);
          return (
            <li key={matchID} class="card">
              <div class="live-board" inert>
                {card && pageVisible.value && <Board card={card} matchID={matchID} />}
              </div>
              <a href={matchPath(matchID)}>
                <WithNames text={bySide(players.map(nameOf), sides)} />
                <small class="soft"> {card?.title}</small>
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
