import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../ui/Button';
import { focusBoard } from '../ui/keyboard';
import { WithNames } from '../ui/WithNames';
import type { Status } from './status';

/** How tightly the text is set, from the roomiest. status.css has a rule for each. */
const DENSITIES = ['normal', 'tight', 'tighter'];

/**
 * How the status line makes room for its text. It grows, which shifts the board, only while nobody
 * is about to move. Otherwise a tall one covers what is below it.
 */
function fitOf({ kind, tall }: Status, boardIdle: boolean): 'fixed' | 'cover' | 'grow' {
  if (tall) return boardIdle ? 'grow' : 'cover';
  return kind === 'over' || kind === 'trouble' ? 'grow' : 'fixed';
}

function fitText(line: HTMLElement): void {
  const isCut = (part: Element): boolean => part.scrollHeight > part.clientHeight + 2;
  if (!line.isConnected) return;
  for (const density of DENSITIES) {
    line.dataset.density = density;
    if (![line.parentElement!, line, ...line.children].some(isCut)) return;
  }
}

/** Sets a line tightly enough that none of it is cut off, whenever its words or its width change. */
function useFittedText(words: string): RefObject<HTMLParagraphElement | null> {
  const line = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    const element = line.current!;
    // The line's own size follows from the fitting, so its box and its neighbour are observed.
    const resizing = new ResizeObserver(() => requestAnimationFrame(() => fitText(element)));
    resizing.observe(element.parentElement!);
    resizing.observe(element.nextElementSibling!);
    // Still before the paint, but not in the task that made the move, which is long enough.
    requestAnimationFrame(() => fitText(element));
    return () => resizing.disconnect();
  }, [words]);
  return line;
}

/** The second click of a double click that ended the match lands on a button of its result. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

interface StatusLineProps {
  status: Status;
  /** The index of the step that it tells of. */
  stepIndex: number;
  /** Whether nobody is about to move on the board. */
  boardIdle: boolean;
  /** Its buttons. */
  children: ComponentChildren;
}

export function StatusLine({ status, stepIndex, boardIdle, children }: StatusLineProps): VNode {
  const line = useFittedText(status.headline + status.detail);
  return (
    <div
      class="status"
      data-kind={status.kind}
      data-won={status.won}
      data-fit={fitOf(status, boardIdle)}
    >
      {/* A screen reader reads only what changed. The key makes a repeated line count too. */}
      <p ref={line} data-density={DENSITIES[0]} role="status" aria-atomic="false">
        <strong class="status-headline">
          <WithNames text={status.headline} />
        </strong>{' '}
        <span key={stepIndex} class="status-detail">
          <WithNames text={status.detail} />
        </span>
      </p>
      <div class="row" onClickCapture={status.kind === 'over' ? ignoreSecondClick : undefined}>
        {children}
      </div>
    </div>
  );
}

interface StatusButtonProps {
  label: string;
  primary?: boolean;
  /** It finishes what was begun on the board, so it takes the keyboard from there. */
  takesFocus?: boolean;
  onClick: () => void;
}

/** A button of the status line. If it goes while it has the keyboard, the board gets that. */
export function StatusButton({ label, primary, takesFocus, onClick }: StatusButtonProps): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const element = button.current!;
    if (takesFocus && document.querySelector('.board-box :focus-visible')) element.focus();
    return () => {
      if (element.matches(':focus-visible')) focusBoard(document.querySelector('.board-box'));
    };
  }, []);
  const look = primary ? 'primary small' : 'small';
  return <Button ref={button} look={look} label={label} onClick={onClick} />;
}
