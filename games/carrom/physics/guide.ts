import { distance, type Piece, type Point } from '../geometry';
import type { Edge } from '../seats';
import type { Stroke } from '../striker';
import { pointAt, segmentAt, STRIKER_ID, traceStroke } from './trace';

/** What a stroke does up to the striker's first contact with a piece, in board coordinates. */
export interface AimingGuide {
  /** The striker's centre: at the start, at each rebound, and where it meets, stops or drops. */
  path: Point[];
  /** Whether the striker drops before it meets anything. */
  drops: boolean;
  struck?: {
    piece: Piece;
    /** The way that the piece is sent, a unit vector. */
    heading: Point;
    /** The way that the striker goes on. */
    strikerHeading: Point;
  };
}

export function buildGuide(pieces: readonly Piece[], edge: Edge, stroke: Stroke): AimingGuide {
  const { paths, impacts, duration } = traceStroke(pieces, edge, stroke);
  const striker = paths[pieces.length];
  const contact = impacts.find(({ against }) => against === 'piece');
  const until = contact?.time ?? duration;
  const end = pointAt(striker, until);
  const path = [
    ...striker.segments.filter(({ time }) => time < until).map(({ x, y }) => ({ x, y })),
    end,
  ];

  const struckId = contact?.ids.find((id) => id !== STRIKER_ID);
  const piece = pieces.find(({ id }) => id === struckId);
  if (!piece) return { path, drops: striker.drop !== undefined };
  const apart = distance(end, piece);
  const heading = { x: (piece.x - end.x) / apart, y: (piece.y - end.y) / apart };
  return {
    path,
    drops: false,
    struck: { piece, heading, strikerHeading: segmentAt(striker, until).heading },
  };
}
