/** A match as a file. Each holds only what the person at this screen may know. */
import type { GameView } from '../games/contract';
import { download, writeRecord } from '../records/write';
import type { Session } from '../session/session';

function fileName({ game }: Session, extension: string): string {
  return `${game.name}-${new Date().toISOString().slice(0, 10)}.${extension}`;
}

export function downloadRecord(session: Session): void {
  download(fileName(session, 'json'), writeRecord(session.visibleRecord()));
}

export function downloadMoveList(
  session: Session,
  moveList: NonNullable<GameView['moveList']>,
): void {
  download(fileName(session, 'txt'), moveList.write(session.visibleRecord().steps));
}
