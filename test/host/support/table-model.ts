// The rules of the table, written again as plainly as possible, for a match of Tally. It shares no
// code with the host, and counts time as it passes, where the host derives it from stored steps.

const MINUTE_MS = 60_000;
const BOT_WIND_UP_MS = 7;

export class TableModel {
  /** For each seat: nothing, or `{ name, bot?, onlineSince?, offlineSince? }`. */
  seats;
  maker;
  status = 'waiting';
  result;
  /** The moves that stand: `{ seat, name, leftMs }`. */
  moves = [];
  begun = new Set();
  timeMs;
  offer;
  playsOn = false;
  now = 0;
  /** When the present turn's time began to count. */
  #turnSince = 0;
  #startedAt = 0;
  /** For each kind and side, the number of moves at its last offer. */
  #offeredAt = new Map();
  /** Moves made before somebody left can no longer be taken back. */
  #fixedMoves = 0;

  constructor(
    readonly numPlayers,
    readonly clock,
  ) {
    this.seats = Array.from({ length: numPlayers });
    this.sides = Array.from({ length: numPlayers === 4 ? 2 : numPlayers }, (_, side) => side);
    this.timeMs = this.sides.map(() => clock?.seconds * 1000);
  }

  sideOf = (seat) => seat % this.sides.length;
  #seatsOf = (side) => this.seats.filter((_, seat) => this.sideOf(seat) === side);
  #hasPerson = (side) => this.#seatsOf(side).some((occupant) => !occupant?.bot);
  #opponents = (side) => this.seats.filter((_, seat) => this.sideOf(seat) !== side);

  get toMove() {
    return this.moves.length % this.numPlayers;
  }

  get #isUntouched() {
    return this.status !== 'over' && this.moves.length === 0 && this.begun.size === 0;
  }

  /** The side whose clock runs. */
  get running() {
    const side = this.sideOf(this.toMove);
    const timed = this.clock && this.status === 'playing' && !this.seats[this.toMove]?.bot;
    return timed && this.begun.has(side) && this.#opponents(side).some(Boolean) ? side : undefined;
  }

  #end(reason, winningSides) {
    this.status = 'over';
    this.offer = undefined;
    const winners = [...this.seats.keys()].filter((id) => winningSides.includes(this.sideOf(id)));
    this.result = { reason, winners: winners.map(String) };
    return true;
  }

  /** The last side wins. Two or more play on against a bot, which table-sides.test.ts follows. */
  #lose(reason, ...sides) {
    const left = this.sides.filter((side) => !sides.includes(side));
    this.playsOn = left.length > 1;
    return this.playsOn || this.#end(reason, left);
  }

  wait(ms) {
    const side = this.running;
    const counted = Math.max(0, this.now + ms - Math.max(this.now, this.#turnSince));
    this.now += ms;
    if (side === undefined) return;
    this.timeMs[side] = Math.max(0, this.timeMs[side] - counted);
    if (this.timeMs[side] === 0) this.#lose('time', side);
  }

  /** A clock that a change of seats starts or stops begins its turn afresh, as for a claim. */
  #reseat(seat, occupant) {
    const running = this.running;
    this.seats[seat] = occupant;
    const isPerson = (id) => this.seats[id] && !this.seats[id].bot;
    this.maker = [this.maker, ...this.seats.keys()].find(isPerson);
    if (running !== this.running) this.#turnSince = Math.max(this.#turnSince, this.now);
  }

  // Each of the following returns whether the host must allow it, and changes nothing otherwise.

  join(seat, occupant) {
    if (this.seats[seat] || this.status === 'over') return false;
    this.#reseat(seat, occupant);
    if (this.status === 'waiting' && this.seats.every(Boolean)) {
      this.status = 'playing';
      this.#startedAt = this.now;
    }
    return true;
  }

  leave(seat) {
    this.offer = undefined;
    if (this.#isUntouched) {
      this.status = 'waiting';
      this.#offeredAt.clear();
    }
    this.#fixedMoves = this.moves.length;
    this.#reseat(seat, undefined);
    return true;
  }

  seatBot(by, seat) {
    return this.status !== 'over' && by === this.maker && this.join(seat, { name: 'bot', bot: 1 });
  }

  unseatBot(by, seat) {
    return Boolean(
      by === this.maker && this.seats[seat]?.bot && this.#isUntouched && this.leave(seat),
    );
  }

  move(seat) {
    if (this.status !== 'playing' || seat !== this.toMove) return false;
    const { name, bot } = this.seats[seat];
    const side = this.sideOf(seat);
    const timed = this.running === side;
    this.moves.push({ seat, name, leftMs: timed ? this.timeMs[side] : Infinity });
    if (this.clock?.kind === 'move') this.timeMs.fill(this.clock.seconds * 1000);
    else if (timed) this.timeMs[side] += this.clock.increment * 1000;
    if (!bot || !this.#hasPerson(side)) this.begun.add(side);
    const stands = this.offer?.kind === 'draw' && (bot || this.offer.agreed.includes(side));
    if (!stands) this.offer = undefined;
    this.#turnSince = this.now + (bot ? BOT_WIND_UP_MS : 0);
    return true;
  }

  /** What the alarm does. */
  moveBot() {
    const watched = this.seats.some((occupant) => occupant?.onlineSince !== undefined);
    if (watched && this.seats[this.toMove]?.bot && this.now >= this.#turnSince)
      this.move(this.toMove);
  }

  resign(seat) {
    return this.status === 'playing' && this.#lose('resignation', this.sideOf(seat));
  }

  abort() {
    return (
      this.status !== 'over' && this.begun.size < this.sides.length && this.#end('aborted', [])
    );
  }

  /** Whether a claim must succeed, must fail, or (`undefined`) is not for this model to say. */
  mayClaim(seat) {
    if (this.sides.length > 2) return undefined;
    const side = this.sideOf(seat);
    const people = this.#opponents(side).filter((occupant) => !occupant?.bot);
    const allBegun = this.sides.every(
      (id) => id === side || !this.#hasPerson(id) || this.begun.has(id),
    );
    if (this.running === undefined || this.running === side || !allBegun) return false;
    if (this.clock.seconds >= 86_400 || people.some((one) => one?.onlineSince !== undefined))
      return false;
    const waitingSince = Math.min(
      ...this.#seatsOf(side).map((one) => one?.onlineSince ?? Infinity),
    );
    const lastSeen = people.map((one) => one?.offlineSince ?? 0);
    const since = Math.max(this.#turnSince, this.#startedAt, waitingSince, ...lastSeen);
    if (this.now < since + MINUTE_MS) return false;
    // A seat that is free, or whose new occupant never connected, goes by when its last one left.
    return people.every((one) => one?.offlineSince !== undefined) || undefined;
  }

  claim(seat) {
    return this.#lose('abandonment', ...this.sides.filter((side) => side !== this.sideOf(seat)));
  }

  makeOffer(seat, kind) {
    const side = this.sideOf(seat);
    if (kind === 'draw' && this.answer(seat, true, kind)) return true;
    const tooSoon = this.moves.length < (this.#offeredAt.get(kind + side) ?? -Infinity) + 4;
    if (this.status !== 'playing' || this.offer || tooSoon) return false;
    const botSides = this.sides.filter((id) => !this.#hasPerson(id));
    const backTo = this.moves.findLastIndex((move) => move.seat === seat);
    if (kind === 'draw' ? botSides.length > 0 : backTo < this.#fixedMoves) return false;
    this.#offeredAt.set(kind + side, this.moves.length);
    this.offer = { kind, by: seat, agreed: botSides, backTo };
    return this.answer(seat, true, kind);
  }

  answer(seat, accept, kind) {
    const { offer } = this;
    if (offer?.kind !== kind || offer.agreed.includes(this.sideOf(seat))) return false;
    offer.agreed.push(this.sideOf(seat));
    if (accept && offer.agreed.length < this.sides.length) return true;
    this.offer = undefined;
    if (!accept) return true;
    if (kind === 'draw') return this.#end('agreement', []);
    for (const { seat: mover, leftMs } of this.moves.splice(offer.backTo)) {
      this.timeMs[this.sideOf(mover)] = Math.min(this.timeMs[this.sideOf(mover)], leftMs);
    }
    if (this.clock?.kind === 'move') this.timeMs.fill(this.clock.seconds * 1000);
    this.#offeredAt.clear();
    const isThere = this.seats[offer.by].onlineSince !== undefined;
    this.#turnSince = this.now + (this.clock ? (isThere ? 2000 : MINUTE_MS) : 0);
    return true;
  }

  withdraw(seat) {
    if (!this.offer || this.sideOf(this.offer.by) !== this.sideOf(seat)) return false;
    this.offer = undefined;
    return true;
  }
}
