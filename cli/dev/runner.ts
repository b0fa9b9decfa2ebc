// Keeps the timeline and the host in step, through saves, new matches and a host that hangs.
import { randomUUID } from 'node:crypto';
import type { PlayerID } from 'boardgame.io';
import { seatsOf } from '../../games/traits';
import type { Fault, HostEvent, WholeState } from '../../protocol/workbench';
import { removeFolder } from '../temp-folder';
import { UsageError } from '../usage';
import { locateOnHost, type Build } from './build';
import { startHost, type DevHost, type MatchLink } from './host';
import { lastReached, toScript, withPlay, withReplay, type Timeline } from './timeline';

interface RunnerListener {
  credentialsOf: (seat: PlayerID) => string;
  /** The match on the host is another one. */
  onLoad(): void;
  onPlay(event: Extract<HostEvent, { type: 'played' }>): void;
  onFault(fault: Fault): void;
}

interface Running {
  build: Build;
  host: DevHost;
  link: MatchLink;
  timeline: Timeline;
}

interface Loaded extends Running {
  /** At the step that the match has been left at. */
  viewFaults: Fault[];
}

/** Call one method at a time. One that throws leaves the match as it was. */
export class Runner {
  /** Changes whenever the viewers' script or their match does. */
  version = '';
  readonly #listener: RunnerListener;
  #running: Running | undefined;
  /** The match before it was last replaced or cut short. */
  #previous: Timeline | undefined;

  constructor(listener: RunnerListener) {
    this.#listener = listener;
  }

  /** Absent until the author's files have worked once. */
  get running(): Readonly<Running> | undefined {
    return this.#running;
  }

  get previous(): Timeline | undefined {
    return this.#previous;
  }

  require(): Running {
    if (this.#running) return this.#running;
    throw new UsageError('The game has not loaded yet. Mend its file first.');
  }

  /** Replays the match on a new host, and only then gives up the old one. */
  async start(build: Build, first?: Timeline): Promise<void> {
    const host = await startHost(build.folder);
    const old = this.#running;
    try {
      for (;;) {
        const timeline = first ?? this.require().timeline;
        const next = await this.#load(build, host, timeline);
        if (!old || old.timeline === timeline) {
          this.#adopt(next);
          break;
        }
        // Somebody has moved on the old host meanwhile.
        next.link.close();
      }
    } catch (error) {
      await host.stop();
      if (old?.build !== build) removeFolder(build.folder);
      throw error;
    }
    await old?.host.stop();
    if (old && old.build !== build) removeFolder(old.build.folder);
  }

  /** With `mustPlay`, a match that cannot be set up, or whose written position fails, is refused, and not shown. */
  async replace(timeline: Timeline, { mustPlay = false } = {}): Promise<void> {
    const old = this.require();
    const next = await this.#load(old.build, old.host, timeline);
    const { failure } = next.timeline;
    const isWritten = timeline.steps.at(-1)!.edit !== undefined;
    if (mustPlay && failure && (isWritten || lastReached(next.timeline) < 0)) {
      next.link.close();
      const [place] = failure.places;
      throw new UsageError(failure.message + (place ? ` (${place.file}:${place.line})` : ''));
    }
    if (old.timeline.steps.length > 1 || old.timeline.steps[0].edit) this.#previous = old.timeline;
    this.#adopt(next);
  }

  /** Takes a timeline whose steps are the first of those that the host has. */
  async shorten(timeline: Timeline): Promise<void> {
    const running = this.require();
    const stateID = timeline.steps.length - 1;
    this.#previous = running.timeline;
    running.timeline = timeline;
    if (stateID === this.#previous.steps.length - 1) return;
    await running.link.run({ type: 'cut', stateID });
    // The boards start afresh, so that one which moves by itself now does.
    this.version = randomUUID();
  }

  async seek(stateID: number): Promise<void> {
    const running = this.require();
    if (stateID > lastReached(running.timeline)) {
      throw new UsageError(`The match does not reach step ${stateID}.`);
    }
    const fault = await running.link.run({ type: 'seek', stateID });
    if (fault) throw new UsageError(fault.message);
  }

  async stop(): Promise<void> {
    this.#running?.link.close();
    await this.#running?.host.stop();
  }

  async #load(build: Build, host: DevHost, recorded: Timeline): Promise<Loaded> {
    const link = await host.link();
    const states: WholeState[] = [];
    const viewFaults: Fault[] = [];
    link.onEvent = (event) => {
      if (event.type === 'replayed') states.push(event.state);
      if (event.type === 'fault') viewFaults.push(locateOnHost(build, event.fault));
    };
    const credentials = seatsOf(recorded.setup).map(this.#listener.credentialsOf);
    const fault = await link.run({ type: 'load', script: toScript(recorded, credentials) });
    const timeline = withReplay(recorded, states, fault && locateOnHost(build, fault));
    if (states.length > 0) await link.run({ type: 'seek', stateID: timeline.cursor });
    return { build, host, link, timeline, viewFaults };
  }

  #adopt({ viewFaults, ...running }: Loaded): void {
    this.#running?.link.close();
    this.#running = running;
    this.version = randomUUID();
    running.link.onEvent = (event) => {
      if (event.type === 'fault') this.#listener.onFault(locateOnHost(running.build, event.fault));
      const { timeline } = running;
      if (event.type === 'moved') running.timeline = { ...timeline, cursor: event.stateID };
      if (event.type !== 'played') return;
      if (event.stateID < timeline.steps.length) this.#previous = timeline;
      running.timeline = withPlay(timeline, event.stateID, event.play, event.state);
      this.#listener.onPlay(event);
    };
    this.#listener.onLoad();
    for (const fault of viewFaults) this.#listener.onFault(fault);
  }
}
