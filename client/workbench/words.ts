import type { SeatPlay } from '../../protocol/export';
import type { ViewerID } from '../../protocol/workbench';
import { writeCall } from '../generic-board/plays';

export function nameOf(viewer: ViewerID): string {
  return viewer === 'spectator' ? 'Spectator' : `Seat ${viewer}`;
}

export function writePlay(play: SeatPlay): string {
  if (!('name' in play)) return play.type;
  return play.type === 'event' ? `events.${writeCall(play)}` : writeCall(play);
}
