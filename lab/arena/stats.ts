import { mean } from '../harness/report';
import type { PlayedGame } from './play-game';

/** The normal quantile for 95% confidence. */
const Z = 1.96;
const COLUMN_WIDTH = 26;

/**
 * A share with its 95% Wilson interval, which is also reliable near 0% and 100%: `75% (60–86%)`.
 */
export function formatShare(count: number, total: number): string {
  if (total === 0) return '-';
  const centre = (count + (Z * Z) / 2) / (total + Z * Z);
  const spread = (Z * Math.sqrt((count * (total - count)) / total + (Z * Z) / 4)) / (total + Z * Z);
  const [share, low, high] = [count / total, centre - spread, centre + spread].map((part) =>
    Math.abs(100 * part).toFixed(1),
  );
  return `${share}% (${low}–${high}%)`;
}

/** The numbers of moves in some games: `median 58, mean 61.5, most 97`. */
export function formatLengths(lengths: number[]): string {
  const sorted = lengths.toSorted((one, other) => one - other);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return `median ${median}, mean ${mean(lengths).toFixed(1)}, most ${largestOf(lengths)}`;
}

function largestOf(values: number[]): number {
  return values.reduce((largest, value) => Math.max(largest, value), 0);
}

/** One bot's results over all its games. */
export class BotStats {
  readonly name: string;
  private readonly results: { side: number; result: 'won' | 'drawn' | 'lost' }[] = [];
  private readonly cpuMs: number[] = [];

  constructor(name: string) {
    this.name = name;
  }

  add({ winner, moves }: PlayedGame, side: number): void {
    const result = winner === undefined ? 'drawn' : winner === side ? 'won' : 'lost';
    this.results.push({ side, result });
    for (const turn of moves) if (turn.side === side) this.cpuMs.push(turn.cpuMs);
  }

  /** Won, drawn and lost, on one side or on both. */
  record(side?: number): number[] {
    const played = this.results.filter((game) => side === undefined || game.side === side);
    return ['won', 'drawn', 'lost'].map(
      (result) => played.filter((game) => game.result === result).length,
    );
  }

  /** The lines of the report, each as a label and a figure. */
  figures(): [string, string][] {
    const [won, drawn] = this.record();
    const games = this.results.length;
    return [
      ['won-drawn-lost', this.record().join('-')],
      ['  from seat 0', this.record(0).join('-')],
      ['  from seat 1', this.record(1).join('-')],
      ['wins (95% interval)', formatShare(won, games)],
      ['points, a draw as ½', formatShare(won + drawn / 2, games)],
      ['CPU a move', this.formatCpu()],
    ];
  }

  formatCpu(): string {
    return `${mean(this.cpuMs).toFixed(1)} ms, most ${largestOf(this.cpuMs).toFixed(0)} ms`;
  }
}

export function formatRow(cells: string[], widths: number[] = []): string {
  return cells
    .map((cell, column) => cell.padEnd(widths[column] ?? COLUMN_WIDTH))
    .join('')
    .trimEnd();
}
