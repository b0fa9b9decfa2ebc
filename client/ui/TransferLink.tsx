import type { VNode } from 'preact';
import { TRANSFER_PAGE } from '../../protocol/links';
import { Button } from './Button';
import { translated } from './language';

export const transferText = translated(
  { title: 'Move your progress', link: 'Move to another device' },
  { title: 'Trasferisci i tuoi progressi', link: 'Cambia dispositivo' },
);

/** The way to the page that sends a player's progress, from any other. */
export function TransferLink(): VNode | null {
  if (location.pathname === TRANSFER_PAGE) return null;
  return <Button label={transferText().link} href={TRANSFER_PAGE} />;
}
