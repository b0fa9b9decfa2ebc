import type { PlayerID } from 'boardgame.io';
import type { ComponentChildren, VNode } from 'preact';
import type { Position } from '../../games/traits';
import { Icon } from '../ui/Icon';
import type { Match, Player } from '../session/session';
import { text } from './text';

function Name({ player, toPlay }: { player: Player; toPlay: boolean }): VNode {
  return (
    <span class="side-name" data-to-play={toPlay}>
      {player.bot && <Icon name="bot" />}
      {player.connected && <span class="presence" role="img" aria-label={text().connected} />}
      <bdi class="truncate">{player.name}</bdi>
      {player.connected === false && (
        <span class="tag" title={text().away}>
          {text().away}
        </span>
      )}
      {toPlay && <span class="visually-hidden">{text().toPlay}</span>}
    </span>
  );
}

interface SideBarProps {
  match: Match;
  seats: PlayerID[];
  position: Position;
  place: 'near' | 'far';
  children?: ComponentChildren;
}

/** The players of one side, with the game's own line about them. */
export function SideBar({ match, seats, position, place, children }: SideBarProps): VNode {
  const { currentPlayer, gameover } = position.ctx;
  const toPlay = gameover === undefined ? currentPlayer : undefined;
  return (
    <div class={`side side-${place}`} data-to-play={seats.some((seat) => seat === toPlay)}>
      <div class="side-names">
        {seats.map((seat) => (
          <Name key={seat} player={match.players[Number(seat)]} toPlay={seat === toPlay} />
        ))}
      </div>
      <div class="side-badge">
        <match.view.SeatBadge position={position} seat={seats[0]} />
      </div>
      {children}
    </div>
  );
}
