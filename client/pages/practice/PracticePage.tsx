import type { FunctionComponent } from 'preact';
import type { Visit } from '../visit';
import { NotFound } from '../../ui/Page';

/** Hands `/practice/:game/:part?` to the game, if it has a place to practise. */
export async function open({ game }: Visit): Promise<FunctionComponent> {
  return (await game?.view.loadPractice?.()) ?? NotFound;
}
