import type { PlayerID } from 'boardgame.io';
import type { ComponentChildren, VNode } from 'preact';
import type { Position } from '../../games/traits';
import { isolatedName } from '../../protocol/names';
import { BotFace, botNameAt } from '../games/BotFace';
import { useGame } from '../games/context';
import { seatsToPlay, type Session } from '../session/session';
import { WithNames } from '../ui/WithNames';
import { nameOf } from './names';
import { text } from './text';

/** A name that is cut short to fit. "Player 2" keeps its number, which is what tells it apart. */
function FittedName({ name }: { name: string }): VNode {
  const [, words, number] = /^(\S+)( \d+)$/.exec(name) ?? [];
  return number ? (
    <span class="side-numbered truncate">
      <span class="truncate">{words}</span>
      {number}
    </span>
  ) : (
    <span class="truncate">
      <WithNames text={name} />
    </span>
  );
}

function playerName(session: Session, seat: PlayerID, toPlay: boolean): VNode {
  const { bot, connected, replaces, left, out } = session.players[Number(seat)];
  // Bots of one level would share a name, so their numbers tell them apart.
  const isOnlyOne = session.players.filter((player) => player.bot === bot).length === 1;
  const botName = bot !== undefined && isOnlyOne && botNameAt(bot);
  return (
    <span key={seat} class="side-name" data-to-play={toPlay}>
      {bot !== undefined && <BotFace level={bot} />}
      {botName && <span class="side-bot">{botName} </span>}
      {connected && <span class="presence" role="img" aria-label={text().connected} />}
      <FittedName name={nameOf(session, seat)} />
      {connected === false && (
        <span class="tag" title={text().away}>
          {text().away}
        </span>
      )}
      {out && bot === undefined && <span class="tag">{text().out}</span>}
      {left && <span class="side-former truncate">{text().left}</span>}
      {replaces !== undefined && (
        <span class="side-former truncate">
          <WithNames text={text().replaces(isolatedName(replaces))} />
        </span>
      )}
      {toPlay && <span class="visually-hidden">{text().toPlay}</span>}
    </span>
  );
}

interface PlayerBarProps {
  session: Session;
  seats: PlayerID[];
  position: Position;
  /** The viewer's own side is near, below the board. */
  place: 'near' | 'far';
  children?: ComponentChildren;
}

/** The players of one side, with the game's own line about them. */
export function PlayerBar({ session, seats, position, place, children }: PlayerBarProps): VNode {
  const { SeatBadge } = useGame().view;
  const toPlay = seatsToPlay(session, position);
  return (
    <div class={`side side-${place}`} data-to-play={seats.some((seat) => toPlay.includes(seat))}>
      <div class="side-names">
        {seats.map((seat) => playerName(session, seat, toPlay.includes(seat)))}
      </div>
      <div class="side-badge">
        <SeatBadge position={position} seat={seats[0]} />
      </div>
      {children}
    </div>
  );
}
