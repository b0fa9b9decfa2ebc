import type { BoardProps } from 'boardgame.io/react';
import type { CSSProperties, ReactElement } from 'react';
import type { Card, HighCardState } from './game';

const row: CSSProperties = { display: 'flex', gap: 8, justifyContent: 'center', minHeight: 64 };
const face: CSSProperties = {
  display: 'grid',
  placeItems: 'center',
  width: 48,
  height: 64,
  padding: 0,
  border: '1px solid #555',
  borderRadius: 6,
  background: 'white',
  color: 'black',
  fontSize: 22,
};

function Trick({ title, cards }: { title: string; cards: Record<string, Card> }): ReactElement {
  return (
    <section aria-label={title}>
      <p>{title}</p>
      <div style={row}>
        {Object.entries(cards).map(([seat, card]) => (
          <span key={seat} style={face}>
            {card ?? '?'}
          </span>
        ))}
      </div>
    </section>
  );
}

export function Board({
  G,
  ctx,
  moves,
  playerID,
  isActive,
}: BoardProps<HighCardState>): ReactElement {
  const hand = playerID ? G.hands[Number(playerID)] : [];
  const play = playerID === ctx.currentPlayer ? moves.lead : moves.answer;
  return (
    <div style={{ display: 'grid', gap: 8, textAlign: 'center' }}>
      <p>Tricks won: {G.tricksWon.join(' – ')}</p>
      {Object.keys(G.trick).length > 0 ? (
        <Trick title="This trick" cards={G.trick} />
      ) : (
        <Trick title="Last trick" cards={G.lastTrick} />
      )}
      <section aria-label="Your hand" style={row}>
        {hand.map((card) => (
          <button key={card} style={face} disabled={!isActive} onClick={() => play(card)}>
            {card}
          </button>
        ))}
      </section>
    </div>
  );
}
