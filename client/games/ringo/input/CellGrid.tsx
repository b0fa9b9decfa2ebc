import type { TargetedKeyboardEvent, TargetedMouseEvent, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import {
  allCells,
  CASTLE,
  type Cell,
  cellAt,
  type Direction,
  isPlace,
  neighbour,
  type Place,
  ringOf,
  sectorOf,
} from '../../../../games/ringo/cells';
import { latinKey } from '../../../ui/keyboard';
import { centreOf, CASTLE_RADIUS, ringWidth, SIDE } from '../geometry';
import type { BoardSnapshot } from '../snapshot';
import { describeBoard, describePlace, spoken } from '../text/spoken';
import type { PieceSelection } from '../selection';

/** The arrows work as in a grid whose rows are the rings, with the outermost at the top. */
const ARROWS: Partial<Record<string, Direction>> = {
  ArrowUp: 'outward',
  ArrowDown: 'inward',
  ArrowRight: 'clockwise',
  ArrowLeft: 'anticlockwise',
};

/** The place with the keyboard's focus. The castle is ring 0, and keeps the sector entered from. */
interface GridFocus {
  sector: number;
  ring: number;
}

function placeOf({ sector, ring }: GridFocus): Place {
  return ring === 0 ? CASTLE : cellAt(sector, ring);
}

function moveFocus(focus: GridFocus, place: Place): GridFocus {
  return { sector: place === CASTLE ? focus.sector : sectorOf(place), ring: ringOf(place) };
}

/** Where a key leads: an arrow, a sector's letter, a ring's number, or `o` for the castle. */
function placeForKey(key: string, focus: GridFocus, rings: number): Place | undefined {
  const nearestCell: Cell = cellAt(focus.sector, Math.max(focus.ring, 1));
  const direction = ARROWS[key];
  if (direction && focus.ring === 0) return direction === 'outward' ? nearestCell : CASTLE;
  if (direction) return neighbour(nearestCell, direction, rings) ?? nearestCell;

  const typed = key.toLowerCase();
  const [letter, number] = nearestCell;
  return [typed, typed + number, letter + typed].find((name) => isPlace(name, rings));
}

const percent = (units: number) => `${(units / SIDE) * 100}%`;

function boxOf(place: Place, rings: number): Record<string, string> {
  const { x, y } = centreOf(place, rings);
  const size = place === CASTLE ? 2 * CASTLE_RADIUS : ringWidth(rings);
  return {
    left: percent(x + (SIDE - size) / 2),
    top: percent(y + (SIDE - size) / 2),
    width: percent(size),
    height: percent(size),
  };
}

function rowsOf(rings: number): Place[][] {
  const places: Place[] = [...allCells(rings), CASTLE];
  return Array.from({ length: rings + 1 }, (_, row) =>
    places.filter((place) => ringOf(place) === rings - row),
  );
}

interface CellGridProps {
  snapshot: BoardSnapshot;
  selection: PieceSelection;
  label?: string;
}

/** The board for keyboards and screen readers: one row for each ring, and a single Tab stop. */
export function CellGrid({ snapshot, selection, label }: CellGridProps): VNode {
  const { rings, board } = snapshot;
  const id = useId();
  const [lastFocus, setLastFocus] = useState<GridFocus>();
  const focus =
    lastFocus && lastFocus.ring <= rings
      ? lastFocus
      : moveFocus({ sector: 0, ring: 0 }, board[selection.side][0] ?? CASTLE);

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const place = placeForKey(latinKey(event), focus, rings);
    if (place) event.currentTarget.querySelector<HTMLElement>(`[data-cell="${place}"]`)?.focus();
    else if (event.key === 'Escape' && selection.held) selection.deselect();
    else if (event.key === 'Enter' || event.key === ' ') selection.tap(placeOf(focus));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Handles only a screen reader's click (`detail` is 0), which has no coordinates to hit-test. */
  function onClick(event: TargetedMouseEvent<HTMLElement>, place: Place): void {
    if (event.detail > 0) return;
    event.stopPropagation();
    selection.tap(place);
  }

  return (
    <>
      <div
        class="ringo-grid"
        role="grid"
        aria-label={label ?? spoken().board}
        aria-describedby={id}
        onKeyDown={onKeyDown}
      >
        {rowsOf(rings).map((places, row) => (
          <div key={row} role="row">
            {places.map((place) => (
              <div key={place} role="gridcell" style={boxOf(place, rings)}>
                <button
                  type="button"
                  data-cell={place}
                  tabIndex={place === placeOf(focus) ? 0 : -1}
                  aria-label={describePlace(place, snapshot, selection)}
                  onFocus={() => setLastFocus(moveFocus(focus, place))}
                  onClick={(event) => onClick(event, place)}
                />
              </div>
            ))}
          </div>
        ))}
      </div>
      <p id={id} hidden>
        {describeBoard(board)} {spoken().keys}
      </p>
      <div class="ringo-keys" aria-hidden="true">
        {spoken().legend.map(([keys, meaning]) => (
          <span key={keys}>
            <kbd>{keys}</kbd> {meaning}
          </span>
        ))}
      </div>
    </>
  );
}
