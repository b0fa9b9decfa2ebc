import type { ComponentChildren, VNode } from 'preact';
import { translated } from '../ui/language';
import './lesson.css';

const text = translated({ again: 'Try again' }, { again: 'Riprova' });

interface LessonProps {
  title: string;
  /** The rule, in a paragraph or two. */
  children: ComponentChildren;
  board: VNode;
  /** What to do on the board, or what came of it. */
  prompt: string;
  solved: boolean;
  /** Absent while there is nothing to take back. */
  onReset?: () => void;
}

/** A rule beside a small live board on which the reader tries it. */
export function Lesson({ title, children, board, prompt, solved, onReset }: LessonProps): VNode {
  return (
    <section class="lesson">
      <div class="lesson-rule">
        <h2>{title}</h2>
        {children}
      </div>
      <div class="lesson-task" data-solved={solved}>
        <p role="status">
          {solved && <span aria-hidden="true">✓ </span>}
          {prompt}
        </p>
        {onReset && (
          <button type="button" class="button small" onClick={onReset}>
            {text().again}
          </button>
        )}
      </div>
      <div class="lesson-board">{board}</div>
    </section>
  );
}
