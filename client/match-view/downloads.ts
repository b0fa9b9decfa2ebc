/** A match as a file. Each holds only what the person at this screen may know. */
import type { MatchRecord } from '../../protocol/record';
import type { Session } from '../session/session';
import { today } from '../storage/daily';

/** JSON with a line for each step, so that a person can read it and an error can name a line. */
export function writeRecord({ steps, ...header }: MatchRecord): string {
  const lines = steps.map(({ stateID: _stateID, G, ctx, plugins, ...action }) =>
    JSON.stringify({ ...action, G, ctx, plugins }),
  );
  return `${JSON.stringify(header).slice(0, -1)},"steps":[\n${lines.join(',\n')}\n]}\n`;
}

export function download(name: string, extension: string, content: BlobPart): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = `${name}-${today()}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadRecord(session: Session): void {
  download(session.game.name, 'json', writeRecord(session.visibleRecord()));
}
