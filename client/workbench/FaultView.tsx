import type { VNode } from 'preact';
import type { Fault } from '../../protocol/workbench';
import { nameOf, writePlay } from './words';

/** Deeper frames are rarely the ones to mend. */
const MOST_PLACES = 4;

const VERBS = { threw: 'threw', refused: 'was refused', warned: 'was played, but' };

function Headline({ kind, source, play, viewer = '' }: Fault): VNode {
  const call = play && <code>{writePlay(play)}</code>;
  if (source === 'view') return <>The view of {nameOf(viewer).toLowerCase()} threw</>;
  if (source === 'bot') return <>The bot found no move</>;
  if (source === 'board') return <>The board threw</>;
  if (source === 'prediction') return <>{call} threw in this seat’s page</>;
  if (!call) return <>The step could not be made</>;
  return (
    <>
      {call} {VERBS[kind]}
    </>
  );
}

/** A throw or a refusal: what was being done, the message, and the lines of the author's source. */
export function FaultView({ fault }: { fault: Fault }): VNode {
  return (
    <div class="fault">
      <strong>
        <Headline {...fault} />
      </strong>
      <p>{fault.message}</p>
      {fault.places.slice(0, MOST_PLACES).map(({ file, line, column, code }) => (
        <div class="fault-place">
          <span>
            {file}:{line}:{column}
          </span>
          <code>{code}</code>
        </div>
      ))}
      {fault.source === 'prediction' && (
        <p class="soft">
          A client tries a move on its own view first. Give a move that needs secrets{' '}
          <code>client: false</code>.
        </p>
      )}
    </div>
  );
}
