// A link that takes a player's progress to another device. The site holds only the encrypted bytes,
// under an id from which their key cannot be worked out.

/** `PUT` stores the bytes under an id of 32 hex digits, and `GET` gives them back. */
export const TRANSFERS_PATH = '/api/transfers';

/** docs/internals/figures.md works out what these cost. */
export const TRANSFER_LIMITS = {
  bytes: 1_000_000,
  minutes: 15,
  /** Links a day, by UTC: from one address, and from everybody. */
  perAddress: 20,
  perDay: 500,
};
