// A board that was not written for Tavolo: a class, wider than a phone, with styles of every kind.
import React from 'react';
import './board.css';
import flag from './flag.svg';

export default class RaceBoard extends React.Component {
  advance(squares) {
    this.props.moves.step(squares);
    this.props.events.endTurn();
  }

  render() {
    const { G, matchData } = this.props;
    if (G.squares[0] === 3) throw new Error('No picture for square 3');
    return (
      <div className="status" style={{ margin: 0 }}>
        <style>{'.row { color: rgb(200, 0, 0) }'}</style>
        {G.squares.map((square, seat) => (
          <p key={seat} className="row">
            {matchData[seat].name} is on {square}
          </p>
        ))}
        <button onClick={() => this.advance(1)}>Walk</button>
        <button onClick={() => this.advance(2)}>Run</button>
        <button onClick={() => this.props.events.endGame()}>Quit</button>
        <img src={flag} alt="Goal" />
      </div>
    );
  }
}
