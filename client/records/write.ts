import type { MatchRecord } from '../../protocol/record';

/** JSON with a line for each step, so that a person can read it and an error can name a line. */
export function writeRecord({ steps, ...header }: MatchRecord): string {
  const lines = steps.map(({ stateID: _stateID, G, ctx, plugins, ...action }) =>
    JSON.stringify({ ...action, G, ctx, plugins }),
  );
  return `${JSON.stringify(header).slice(0, -1)},"steps":[\n${lines.join(',\n')}\n]}\n`;
}

export function download(filename: string, content: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
