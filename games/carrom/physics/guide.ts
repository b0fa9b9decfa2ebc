import { type Physics, type Piece, type Point } from '../geometry';
import type { Edge } from '../seats';
import type { Stroke } from '../striker';
import { type Impact, pointAt, segmentAt, STRIKER_ID, traceStroke } from './trace';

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
    /** Where the piece's first straight run ends: at the frame, another piece, a pocket or rest. */
    end: Point;
    /** Whether that run ends in a pocket that keeps the piece, or in one that it rattles out of. */
    drops: boolean;
    rattles: boolean;
  };
}

export function buildGuide(
  pieces: readonly Piece[],
  edge: Edge,
  stroke: Stroke,
  physics?: Physics,
): AimingGuide {
  const { paths, impacts, duration } = traceStroke(pieces, edge, stroke, physics);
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
  if (!contact || !piece) return { path, drops: striker.drop !== undefined };
  const struck = paths[pieces.indexOf(piece)];
  const later = impacts
    .slice(impacts.indexOf(contact) + 1)
    .filter(({ ids }) => ids.includes(piece.id));
  return {
    path,
    drops: false,
    struck: {
      piece,
      // The first segment is its rest.
      heading: struck.segments[1].heading,
      strikerHeading: segmentAt(striker, until).heading,
      end: pointAt(struck, later.at(0)?.time ?? duration),
      ...fateInPocket(later),
    },
  };
}

/** What the pocket does with a piece that has these impacts, if it is the first thing met. */
function fateInPocket(impacts: Impact[]): { drops: boolean; rattles: boolean } {
  const against = impacts.find((impact) => impact.against !== 'corner')?.against;
  return { drops: against === 'pocket', rattles: against === 'lip' };
}
