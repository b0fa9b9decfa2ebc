import { translated } from '../ui/language';

export const text = translated(
  {
    moves: 'Moves',
    events: 'Events',
    state: 'State',
    play: 'Play',
    arguments: 'arguments',
    argumentsOf: (name: string) => `Arguments of ${name}`,
    badArguments: "Write values with commas between them, such as: 2, 'red', {x: 1}",
    noMoves: 'No move is open now.',
    notListed: (cause: string) => `The moves could not be listed. ${cause}`,
    more: (count: number) => `${count} more`,
    changed: 'changed',
    removed: 'removed',
  },
  {
    moves: 'Mosse',
    events: 'Eventi',
    state: 'Stato',
    play: 'Gioca',
    arguments: 'argomenti',
    argumentsOf: (name: string) => `Argomenti di ${name}`,
    badArguments: "Scrivi i valori separati da virgole, per esempio: 2, 'rosso', {x: 1}",
    noMoves: 'Nessuna mossa è disponibile ora.',
    notListed: (cause: string) => `Impossibile elencare le mosse. ${cause}`,
    more: (count: number) => `Ancora ${count}`,
    changed: 'modificato',
    removed: 'rimosso',
  },
);
