/**
 * What a client of a release was told, with the things put right that a release got wrong.
 * Everything else must be as it was recorded.
 */
export function corrected(view) {
  const table = structuredClone(view.table);
  if (!table) return view;
  // A clock ran for a side that had yet to make its first move.
  const running = table.sides[table.clock?.running?.side];
  if (running && !running.some((seat) => table.moved.includes(seat))) delete table.clock.running;
  // A table that a guest left before the first move went on "playing" against the empty seat.
  const hasFreeSeat = table.seats.some(({ name }) => name === undefined);
  if (table.status === 'playing' && table.moved.length === 0 && hasFreeSeat) {
    table.status = 'waiting';
    for (const seat of table.seats) delete seat.goneSince;
  }
  return { ...view, table };
}

/** In a game with secrets, others were sent a move's arguments. Tally is the one such game of the exchanges. */
export function withArgumentsHidden(told, viewer?: string) {
  if ((told?.table?.gameName ?? told?.body?.game) !== 'tally') return told;
  return JSON.parse(JSON.stringify(told), (key, field) => {
    const isOthers = (field?.playerID ?? viewer) !== viewer && Array.isArray(field.args);
    return isOthers ? { ...field, args: key === 'move' ? [] : null } : field;
  });
}
