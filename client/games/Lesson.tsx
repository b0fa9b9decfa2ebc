import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { focusBoard } from '../ui/keyboard';
import { translated } from '../ui/language';
import './lesson.css';

const text = translated({ again: 'Try again' }, { again: 'Riprova' });

interface LessonProps {
  /** An address that ends in `#` and this opens at the lesson. */
  id?: string;
  title: string;
  /** The rule, in a paragraph or two. */
  children: ComponentChildren;
  board: VNode;
  /** What to do on the board. It stays until it is done. */
  task: string;
  /** What came of the last try. */
  reply?: string;
  solved: boolean;
  /** Absent while there is nothing to take back. */
  onReset?: () => void;
}

/** A rule beside a small live board on which the reader tries it. */
export function Lesson(props: LessonProps): VNode {
  const { id, title, children, board, task, reply, solved, onReset } = props;
  const boardBox = useRef<HTMLDivElement>(null);
  const section = useRef<HTMLElement>(null);

  // The lesson is loaded on demand, too late for the browser to find it.
  useEffect(() => {
    if (id && location.hash === `#${id}`) section.current?.scrollIntoView();
  }, [id]);

  function reset(): void {
    onReset?.();
    focusBoard(boardBox.current);
  }

  return (
    <section ref={section} id={id} class="lesson">
      <div class="lesson-rule">
        <h2>{title}</h2>
        {children}
      </div>
      <div class="lesson-task" data-solved={solved}>
        <p role="status">
          {solved && <span aria-hidden="true">✓ </span>}
          {reply && <span class="lesson-reply">{reply} </span>}
          {!solved && task}
        </p>
        {onReset && (
          <button type="button" class="button small" onClick={reset}>
            {text().again}
          </button>
        )}
      </div>
      <div ref={boardBox} class="lesson-board">
        {board}
      </div>
    </section>
  );
}
