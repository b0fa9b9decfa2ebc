import { type Body, Chain, Circle, Settings, World } from 'planck';
import {
  BASELINE_Y,
  COIN_RADIUS,
  HALF_SURFACE,
  isOverPocket,
  MOST_PIECES,
  type Point,
  STRIKER_RADIUS,
} from '../../games/carrom/geometry';
import {
  COIN_MASS,
  DECELERATION,
  FRAME_RESTITUTION,
  type Friction,
  PIECE_RESTITUTION,
  STRIKER_MASS,
} from '../../games/carrom/physics/disc';
import type { Stroke } from '../../games/carrom/striker';

export const STEPS_A_SECOND = 240;
/** Millimetres to one of planck's units. Its tolerances suit bodies from 0.1 to 10 units across. */
const UNIT = 10;

/**
 * The same board in planck, set up in its favour: one world serves every stroke, pieces at rest
 * sleep, only the striker is swept against other pieces, and pockets are a test, not fixtures.
 */
export class PlanckSimulator {
  private readonly world = new World();
  private readonly striker: Body;
  private readonly coins: Body[];

  constructor(private readonly friction: Friction) {
    this.striker = this.addDisc(STRIKER_RADIUS, STRIKER_MASS);
    this.coins = Array.from({ length: MOST_PIECES }, () => this.addDisc(COIN_RADIUS, COIN_MASS));
    // By default, slow impacts do not bounce at all.
    Settings.velocityThreshold = 1 / UNIT;
    const half = HALF_SURFACE / UNIT;
    const corners = [
      { x: -half, y: -half },
      { x: -half, y: half },
      { x: half, y: half },
      { x: half, y: -half },
    ];
    const frame = this.world.createBody();
    frame.createFixture(new Chain(corners, true));
    // A contact mixes the constants of its two fixtures, which at the frame is wrong.
    this.world.on('begin-contact', (contact) => {
      if (contact.getFixtureA().getBody() !== frame) return;
      contact.setRestitution(FRAME_RESTITUTION);
      contact.setFriction(friction.frame);
    });
    this.striker.setBullet(true);
  }

  /** Plays a stroke until all is still. Gives where each piece stopped, or null if it dropped. */
  run(pieces: readonly Point[], stroke: Stroke): (Point | null)[] {
    const bodies = [...this.coins.slice(0, pieces.length), this.striker];
    const places = [...pieces, { x: stroke.x, y: BASELINE_Y }];
    for (const spare of this.coins.slice(pieces.length)) spare.setActive(false);
    for (const [index, body] of bodies.entries()) {
      body.setActive(true);
      body.setPosition({ x: places[index].x / UNIT, y: places[index].y / UNIT });
      body.setAwake(false);
    }
    this.striker.setLinearVelocity({ x: stroke.vx / UNIT, y: stroke.vy / UNIT });

    for (let moving = true; moving;) {
      this.world.step(1 / STEPS_A_SECOND);
      moving = false;
      for (const body of bodies)
        if (body.isActive() && body.isAwake() && slide(body)) moving = true;
    }
    return bodies.map((body) => (body.isActive() ? placeOf(body) : null));
  }

  private addDisc(radius: number, mass: number): Body {
    const body = this.world.createDynamicBody({ fixedRotation: this.friction.rim === 0 });
    const density = mass / (Math.PI * (radius / UNIT) ** 2);
    const material = { density, friction: this.friction.rim, restitution: PIECE_RESTITUTION };
    body.createFixture(new Circle(radius / UNIT), material);
    return body;
  }
}

/** Applies a step's friction, and the pockets. Says whether the piece is still moving. */
function slide(body: Body): boolean {
  if (isOverPocket(placeOf(body))) {
    body.setActive(false);
    return false;
  }
  const { x, y } = body.getLinearVelocity();
  const speed = Math.sqrt(x * x + y * y);
  const kept = 1 - DECELERATION / UNIT / STEPS_A_SECOND / speed;
  if (kept > 0) {
    body.setLinearVelocity({ x: x * kept, y: y * kept });
    body.setAngularVelocity(body.getAngularVelocity() * kept);
  } else body.setAwake(false);
  return kept > 0;
}

function placeOf(body: Body): Point {
  const { x, y } = body.getPosition();
  return { x: x * UNIT, y: y * UNIT };
}
