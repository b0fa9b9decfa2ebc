/** A match as a file. Each holds only what the person at this screen may know. */
import type { MatchRecord } from '../../protocol/record';
import type { GameView } from '../games/contract';
import type { Session } from '../session/session';

/** JSON with a line for each step, so that a person can read it and an error can name a line. */
export function writeRecord({ steps, ...header }: MatchRecord): string {
  const lines = steps.map(({ stateID: _stateID, G, ctx, plugins, ...action }) =>
    JSON.stringify({ ...action, G, ctx, plugins }),
  );
  return `${JSON.stringify(header).slice(0, -1)},"steps":[\n${lines.join(',\n')}\n]}\n`;
}

function download(filename: string, content: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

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
