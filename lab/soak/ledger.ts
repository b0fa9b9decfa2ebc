import { isDeepStrictEqual } from 'node:util';
import type { Move, Position } from '../../games/traits';
import type { MatchRecord } from '../../protocol/record';

/**
 * What the clients of one match sent and saw confirmed, to be checked against the server's record.
 */
export class Ledger {
  readonly faults: string[] = [];
  /** The positions that the server confirmed, by state id. */
  readonly #confirmed = new Map<number, Position>();
  /** The moves that clients sent, by the id of the state that each was made in. */
  readonly #sent = new Map<number, Move>();
  /** The latest state id that each client has seen. */
  readonly #latest = new Map<string, number>();

  sent(stateID: number, move: Move): void {
    this.#sent.set(stateID, move);
  }

  confirmed(client: string, stateID: number, { G, ctx }: Position): void {
    const latest = this.#latest.get(client) ?? 0;
    if (stateID < latest) this.faults.push(`${client} went back from ${latest} to ${stateID}`);
    this.#latest.set(client, stateID);

    const position = this.#confirmed.get(stateID) ?? { G, ctx };
    if (!isDeepStrictEqual(position, { G, ctx })) {
      this.faults.push(`${client} saw a second version of state ${stateID}`);
    }
    this.#confirmed.set(stateID, position);
  }

  /**
   * Notes a fault for each difference from the record. `bots` are the seats whose moves the server
   * made itself. The record of a game with secrets has no arguments to compare.
   */
  audit({ steps }: Pick<MatchRecord, 'steps'>, bots: string[], hasSecrets = false): void {
    for (const [stateID, position] of this.#confirmed) {
      const { G, ctx } = steps[stateID] ?? {};
      if (!isDeepStrictEqual(position, { G, ctx })) {
        this.faults.push(`state ${stateID} was confirmed, but is not in the record`);
      }
    }
    for (const [stateID, { move }] of steps.slice(1).entries()) {
      if (!move || bots.includes(move.playerID)) continue;
      const sent = this.#sent.get(stateID);
      if (
        !sent ||
        !isDeepStrictEqual(sent, { name: move.name, args: hasSecrets ? sent.args : move.args })
      ) {
        this.faults.push(`the record has a move in state ${stateID} that nobody made there`);
      }
    }
  }
}
