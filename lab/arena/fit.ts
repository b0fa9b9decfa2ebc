/** Least-squares fitting of the evaluation's weights. */

export interface Sample {
  features: number[];
  /** From -1 to 1. */
  value: number;
}

const ROUNDS = 5;
/** Ridge regularisation: keeps a weight near zero if the samples say little about it. */
const RIDGE = 1;

/**
 * The weights for which `tanh(features · weights)` comes closest to the values, by Gauss–Newton.
 */
export function fit(samples: Sample[]): number[] {
  let weights = samples[0].features.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    const step = solve(normalEquations(samples, weights));
    weights = weights.map((weight, index) => weight + step[index]);
  }
  return weights;
}

/** One row for each weight, with the right-hand side as its last column. */
function normalEquations(samples: Sample[], weights: number[]): Float64Array[] {
  const size = weights.length;
  const rows = weights.map((weight, index) => {
    const row = new Float64Array(size + 1);
    row[index] = RIDGE;
    row[size] = -RIDGE * weight;
    return row;
  });
  for (const { features, value } of samples) {
    const guess = Math.tanh(features.reduce((sum, feature, i) => sum + feature * weights[i], 0));
    const slope = 1 - guess * guess;
    for (const [index, row] of rows.entries()) {
      const gradient = slope * features[index];
      if (gradient === 0) continue;
      for (let other = 0; other < size; other++) row[other] += gradient * slope * features[other];
      row[size] += gradient * (value - guess);
    }
  }
  return rows;
}

/** Gauss–Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(rows: Float64Array[]): number[] {
  for (const [column, pivot] of rows.entries()) {
    for (const row of rows) {
      if (row === pivot) continue;
      const factor = row[column] / pivot[column];
      for (let index = column; index < row.length; index++) row[index] -= factor * pivot[index];
    }
  }
  return rows.map((row, index) => row[rows.length] / row[index]);
}
