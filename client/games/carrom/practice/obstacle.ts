import type { Table } from './table';
import { text } from './text';

/** What keeps the player from shooting, whatever the kind of practice. */
export function obstacleText({ activity, hasRoom }: Table): string | undefined {
  if (activity.is === 'thinking') return text().thinking;
  if (activity.is === 'failed') return text().botFailed;
  if (activity.is === 'refused') return text().stillPlaying;
  return hasRoom ? undefined : text().noRoom;
}
