// Timing, statistics and Markdown tables, for all that the lab measures.

export const sum = (samples: number[]): number => samples.reduce((total, each) => total + each, 0);

/** 0 if there is no sample. */
export const mean = (samples: number[]): number => sum(samples) / (samples.length || 1);

/** The sample that `fraction` of the samples, from 0 to 1, lie below. */
export function quantile(samples: number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.floor((samples.length - 1) * fraction)];
}

export const median = (samples: number[]): number => quantile(samples, 0.5);

export async function measureMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The processor time that this process has used. Unlike the clock's, other load does not add to it. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function formatNumber(value: number, decimals = 0): string {
  return value.toLocaleString('en', {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}

export const formatPercent = (share: number): string => `${formatNumber(100 * share)}%`;

/** A number in a row is printed whole. */
export type Row = (string | number)[];

/** Prints a Markdown table, whose first row is the header. */
export function printTable(title: string, rows: Row[]): void {
  const [header, ...body] = rows.map((row) =>
    row.map((cell) => (typeof cell === 'number' ? formatNumber(cell) : cell)),
  );
  const widths = header.map((_, column) =>
    Math.max(...[header, ...body].map((row) => row[column].length)),
  );
  const formatRow = (row: string[]): string =>
    `| ${row.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]))).join(' | ')} |`;
  const separator = widths.map((width) => '-'.repeat(width));
  console.log([title, '', ...[header, separator, ...body].map(formatRow), ''].join('\n'));
}
