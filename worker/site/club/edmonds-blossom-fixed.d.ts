declare module 'edmonds-blossom-fixed' {
  /**
   * A maximum-weight matching, as each vertex's partner or -1. It stops at the highest vertex that has
   * an edge. With `maxCardinality`, it is the heaviest of the matchings that have the most edges.
   */
  export default function blossom(
    edges: [from: number, to: number, weight: number][],
    maxCardinality: boolean,
  ): number[];
}
