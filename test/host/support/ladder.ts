// Extensions as somebody else would write them: with nothing but what `tavolo/host` exports.

import { Refused, type AttachedMatch, type Extension } from '../../../worker/host';

/** What the ladder has delivered, and how the extensions are to fail. */
export const ladderState = { results: [] as object[], fault: undefined as string | undefined };

function attachLadder(match: AttachedMatch<{ causes: string[] }, string>) {
  const results = match.outbox<object>({
    async deliver({ message }) {
      if (ladderState.fault === 'delivery') throw new Error('the ladder is down');
      ladderState.results.push({ matchID: match.matchID, ...message });
    },
  });
  match.onCommit(({ after, cause, ended }) => {
    if (cause.type !== 'play')
      match.save({ causes: [...(match.load()?.causes ?? []), cause.type] });
    if (ended) void results.send('result', { tag: after.tag, gameover: after.table.gameover });
  });
  return {
    inspect() {
      const { G, tag, seatData } = match.read();
      return { G, tag, seatData, ...match.load() };
    },
    spread() {
      const { turnOf, ...fields } = { ...match.read() };
      return { ...fields, turn: turnOf('0') };
    },
    award: (by: string, badge: string) => match.saveSeatData(match.seatData.fill(badge), by),
    async wear(seat: string, credentials: string, badge: string) {
      await match.authenticate({ seat, credentials });
      match.saveSeatData(match.seatData.with(Number(seat), badge), seat);
    },
  };
}

export const ladder: Extension = {
  name: 'ladder',
  routes: {
    async '/ladder'(request, env, host) {
      const [, , matchID, method] = new URL(request.url).pathname.split('/');
      const body = await request.json();
      if (!matchID) return Response.json(await host.createMatch(env, body));
      if (matchID === 'closed') throw new Refused('not-allowed', 'The ladder is closed');
      return Response.json((await host.call(env, ladder, matchID)[method](...body)) ?? {});
    },
  },
  attach: attachLadder,
  calls: ['inspect', 'spread', 'award', 'wear'],
};

/** It makes the mistake that `ladderState.fault` names. */
export const clumsy: Extension = {
  name: 'clumsy',
  attach(match) {
    const { fault = '' } = ladderState;
    if (fault === 'attach') throw new Error('attach threw');
    const outbox = match.outbox<unknown>({ deliver: async () => {} });
    const mistakes = {
      throws: () => Promise.reject(new Error('a listener threw')),
      scribbles({ after, cause }) {
        Object.assign(after.G, { total: -1 });
        Object.assign(after.ctx, { gameover: true });
        after.table.moved.length = after.table.sides.length = 0;
        cause.play?.args.fill(0);
      },
      'sends a loop'() {
        const loop = { self: {} };
        loop.self = loop;
        void outbox.send('loop', loop);
      },
      'saves too much': () => match.save('x'.repeat(3_000_000)),
      'asks for no time': () => outbox.checkBy(NaN),
      'opens two outboxes': () => void match.outbox({ deliver: async () => {} }),
    };
    if (fault in mistakes) match.onCommit(mistakes[fault]);
  },
};
