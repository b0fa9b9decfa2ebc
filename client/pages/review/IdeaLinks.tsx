import type { VNode } from 'preact';
import type { Idea } from '../../games/review';
import { Button } from '../../ui/Button';
import './idea.css';
import { text } from './text';

/** An idea's name, with the links to its lesson and its practice. */
export function IdeaLinks({ idea: { name, lesson, practice } }: { idea: Idea }): VNode {
  return (
    <div class="idea-links" role="group" aria-label={name}>
      <strong>{name}</strong>
      {lesson && <Button look="quiet small" label={text().lesson} href={lesson} />}
      {practice && <Button look="quiet small" label={text().practise} href={practice} />}
    </div>
  );
}
