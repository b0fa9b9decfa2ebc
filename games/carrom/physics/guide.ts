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

/** The striker's first contact with a piece, and what that piece meets afterwards. */
function firstContact(impacts: Impact[]): { contact?: Impact; struckId?: number; later: Impact[] } {
  const contact = impacts.find(({ against }) => against === 'piece');
  const struckId = contact?.ids.find((id) => id !== STRIKER_ID);
  const later = impacts.filter((each) => each !== contact && each.ids.includes(struckId!));
  return { contact, struckId, later };
}

/** The guide is built in every frame of aiming, and most of a stroke comes after what it shows. */
function hasFirstRunEnded(impacts: Impact[]): boolean {
  const { contact, later } = firstContact(impacts);
  // In a rack, many impacts come at the instant of the first, and some turn the striker again.
  return later.some(({ against }) => against !== 'corner') && impacts.at(-1)!.time > contact!.time;
}

export function buildGuide(
  pieces: readonly Piece[],
  edge: Edge,
  stroke: Stroke,
  physics?: Physics,
): AimingGuide {
  const { paths, impacts, duration } = traceStroke(pieces, edge, stroke, physics, hasFirstRunEnded);
  const striker = paths[pieces.length];
  const { contact, struckId, later } = firstContact(impacts);
  const until = contact?.time ?? duration;
  const end = pointAt(striker, until);
  const path = [
    ...striker.segments.filter(({ time }) => time < until).map(({ x, y }) => ({ x, y })),
    end,
  ];

  const piece = pieces.find(({ id }) => id === struckId);
  if (!contact || !piece) return { path, drops: striker.drop !== undefined };
  const struck = paths[pieces.indexOf(piece)];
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
