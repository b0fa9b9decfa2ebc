// Statistics and Markdown output for the benchmarks.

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

export function formatNumber(value: number, decimals = 0): string {
  return value.toLocaleString('en', {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}

/** Prints a Markdown table, whose first row is the header. */
export function printTable(title: string, [header, ...body]: string[][]): void {
  const widths = header.map((_, column) =>
    Math.max(...[header, ...body].map((row) => row[column].length)),
  );
  const formatRow = (row: string[]): string =>
    `| ${row.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]))).join(' | ')} |`;
  const separator = widths.map((width) => '-'.repeat(width));
  console.log([title, '', ...[header, separator, ...body].map(formatRow), ''].join('\n'));
}
