import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../ui/Button';
import { focusBoard } from '../ui/keyboard';

interface StatusButtonProps {
  label: string;
  primary?: boolean;
  onClick: () => void;
}

/** A button of the status line. If it goes while it has the keyboard, the board gets that. */
export function StatusButton({ label, primary, onClick }: StatusButtonProps): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const element = button.current!;
    return () => {
      if (element.matches(':focus-visible')) focusBoard(document.querySelector('.board-box'));
    };
  }, []);
  const look = primary ? 'primary small' : 'small';
  return <Button ref={button} look={look} label={label} onClick={onClick} />;
}
