// How a client of protocol 1 reads frames, as the manual had it at the first release. It
// shares no code with the host, so that a change to both ends at once is still noticed.

function patch(before, delta) {
  if (delta === undefined) return before;
  if (Array.isArray(delta)) return delta[0];
  if (typeof delta !== 'object' || delta === null) return delta;
  const after = Array.isArray(before) ? [...before] : { ...before };
  for (const [key, change] of Object.entries(delta)) {
    const value = patch(after[key], change);
    if (value === undefined) delete after[key];
    else after[key] = value;
  }
  return after;
}

function afterUpdate(view, update) {
  const previous = view.log.filter((entry) => entry._stateID === view.state._stateID - 1);
  return {
    ...view,
    state: patch(view.state, update.state),
    log: update.state === undefined ? view.log : [...view.log, ...patch(previous, update.log)],
    table: patch(view.table, update.table),
    players: update.players ?? view.players,
  };
}

function afterFrame(view, frame) {
  if (frame === 'pong') return { ...view, pongs: view.pongs + 1 };
  const { type, ...fields } = frame;
  switch (type) {
    case 'sync':
      return { ...view, ...fields };
    case 'update':
      return afterUpdate(view, fields);
    case 'chat':
      return { ...view, chat: [...view.chat, fields.line] };
    case 'time':
      return { ...view, timeReply: fields.now };
    case 'refusal':
      return { ...view, refusals: [...view.refusals, fields] };
    default:
      // The released transport skips a frame of a type that it does not know.
      return view;
  }
}

/** All that a client knows after these frames. */
export function viewAfter(frames) {
  return frames.reduce(afterFrame, { refusals: [], pongs: 0 });
}
