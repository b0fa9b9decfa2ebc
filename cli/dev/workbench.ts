// The workbench itself: one match, its viewers, and all that the author can do to them.
import { createHmac, randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { seatsOf } from '../../games/traits';
import type { MatchExport } from '../../protocol/export';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { serialQueue } from '../../protocol/queue';
import type {
  Command,
  Fault,
  MatchSetup,
  PageFault,
  ViewerID,
  WorkbenchState,
} from '../../protocol/workbench';
import type { WrittenPosition } from '../../protocol/match-file';
import { UsageError } from '../usage';
import { Bots, type BotTurn } from './bots';
import { locateInPage, locateOnHost, type Build } from './build';
import { HostLost } from './host';
import { Network } from './network';
import { saveMatch } from '../author/match-files';
import { Runner } from './runner';
import {
  accepted,
  fromExport,
  newTimeline,
  summarize,
  toExport,
  upToCursor,
  withEdit,
  withStartKept,
  type Timeline,
} from './timeline';

const SPECTATOR = 'spectator';

/** How often the host is asked whether it is still there. */
const PING_MS = 3000;

/** A file that the author has opened. */
export interface Opened {
  name: string;
  file: MatchExport | WrittenPosition;
}

/** An exported match has its own setup. */
function startTimeline(
  { game, defaults }: Build,
  setup: Partial<MatchSetup>,
  opened?: Opened,
): Timeline {
  const { file, name } = opened ?? {};
  if (file && !('G' in file)) {
    if (file.game === game.name) return fromExport(file);
    throw new UsageError(`${name} is a match of "${file.game}", but this game is "${game.name}".`);
  }
  const numPlayers = file?.ctx?.numPlayers ?? setup.numPlayers ?? defaults.numPlayers;
  const seed = setup.seed ?? defaults.seed ?? randomBytes(3).toString('hex');
  return newTimeline({ numPlayers, setupData: setup.setupData, seed }, file);
}

/** Emits `change` when `state()` has, and `reload` when it has tried the author's files. */
export class Workbench extends EventEmitter<{ change: []; reload: [] }> {
  readonly network = new Network(() => this.#changed());
  readonly runner: Runner;
  readonly #file: string;
  /** What the first match is made from. */
  readonly #first: { setup: Partial<MatchSetup>; opened?: Opened };
  readonly #secret = randomBytes(32);
  readonly #bots = new Bots();
  readonly #faults = new Map<ViewerID, Fault>();
  /** The host takes one command at a time. */
  readonly #queue = serialQueue();
  readonly #pinger = setTimeout(() => this.#ping(), PING_MS);
  #botTimer: NodeJS.Timeout | undefined;
  /** Why the saved files do not run, and why the host was last started again. */
  #problem: string | undefined;
  #hostProblem: string | undefined;
  #isHostLost = false;

  constructor(file: string, setup: Partial<MatchSetup>, opened?: Opened) {
    super();
    // One listener for each open page.
    this.setMaxListeners(0);
    this.#file = file;
    this.#first = { setup, opened };
    this.runner = new Runner({
      credentialsOf: (seat) => this.keyOf(seat),
      onLoad: () => {
        this.#isHostLost = false;
        this.#hostProblem = undefined;
        this.#faults.clear();
        this.network.disconnectAll();
      },
      onPlay: ({ play, playoutMs }) => {
        for (const [viewer, { source }] of this.#faults) {
          // What a page threw stays in view, as the host takes the move all the same.
          const isPages = source === 'board' || source === 'prediction';
          if (source === 'view' || (viewer === play?.playerID && !isPages))
            this.#faults.delete(viewer);
        }
        this.#hostProblem = undefined;
        this.#changed(playoutMs);
      },
      onFault: (fault) => {
        this.#faults.set(fault.viewer!, fault);
        this.emit('change');
      },
    });
  }

  state(): WorkbenchState {
    const { running, previous, version } = this.runner;
    return {
      file: this.#file,
      problem: this.#problem ?? this.#hostProblem,
      game: running?.build.game,
      match: running && summarize(running.timeline, previous !== undefined),
      viewers: this.#viewers().map((id) => ({
        id,
        path: `/view/${this.keyOf(id)}`,
        bot: running && this.#bots.levelOf(running.build.game.botLevels, id),
        dropped: this.network.isDropped(id),
        fault: this.#faults.get(id),
      })),
      version,
      lagMs: this.network.lagMs,
      botsPaused: this.#bots.paused,
    };
  }

  /** The same for as long as the command runs, so that a phone keeps its seat from match to match. */
  keyOf(viewer: ViewerID): string {
    return createHmac('sha256', this.#secret).update(viewer).digest('hex').slice(0, 24);
  }

  viewerWith(key: string): ViewerID | undefined {
    return this.#viewers().find((id) => this.keyOf(id) === key);
  }

  export(): MatchExport {
    const { timeline, build } = this.runner.require();
    return toExport(timeline, build.game.name);
  }

  /** Runs a new build, and gives it. If that fails, the match goes on as it was. */
  async reload(building: Promise<Build>): Promise<Build | undefined> {
    try {
      const build = await building;
      await this.#queue(() =>
        this.runner.running ? this.#update(build) : this.#startFirst(build),
      );
      this.#problem = undefined;
      return build;
    } catch (error) {
      this.#problem = error instanceof UsageError ? error.message : String(error);
      return undefined;
    } finally {
      this.emit('reload');
      this.#changed();
    }
  }

  addPageFault(viewer: ViewerID, fault: PageFault): void {
    // If the host has thrown at the same move, its word is the better one.
    if (fault.source === 'prediction' && this.#faults.get(viewer)?.message === fault.message)
      return;
    const { build } = this.runner.require();
    this.#faults.set(viewer, locateInPage(build, { ...fault, kind: 'threw', viewer }));
    this.emit('change');
  }

  /** A position starts a new match, with the present one's options. */
  open(opened: Opened): Promise<void> {
    return this.#enqueue(async () => {
      const { build, timeline } = this.runner.require();
      const mustPlay = 'G' in opened.file;
      await this.runner.replace(startTimeline(build, timeline.setup, opened), { mustPlay });
      // Or they would play on from the position that is to be looked at.
      this.#bots.pauseSeated();
    });
  }

  /** Throws `UsageError` if the command cannot be carried out. Then nothing has changed. */
  run(command: Exclude<Command, { type: 'admit-guests' }>): Promise<void> {
    return this.#enqueue(async () => {
      const { runner } = this;
      const { build, timeline } = runner.require();
      switch (command.type) {
        case 'new-match':
          return runner.replace(startTimeline(build, command), { mustPlay: true });
        case 'edit':
          return runner.replace(withEdit(timeline, command.position), { mustPlay: true });
        case 'save':
          runner.require().timeline = { ...timeline, savedAs: saveMatch(this.export()) };
          return;
        case 'seek':
          this.#faults.clear();
          return runner.seek(command.stateID);
        case 'accept':
          return runner.shorten(accepted(timeline));
        case 'play-on':
          // A second press must not take the place of the match that can be brought back.
          if (timeline.cursor === timeline.steps.length - 1) return;
          return runner.shorten(upToCursor(timeline));
        case 'keep-start':
          return runner.replace(withStartKept(timeline, command.keep));
        case 'restore':
          if (!runner.previous) throw new UsageError('There is no earlier match.');
          return runner.replace(runner.previous);
        case 'bot':
          if (command.seat === SPECTATOR) throw new UsageError('A bot needs a seat.');
          return this.#bots.seat(
            build.game.botLevels,
            this.#requireViewer(command.seat),
            command.level,
          );
        case 'pause-bots':
          return void (this.#bots.paused = command.paused);
        case 'lag':
          return void (this.network.lagMs = command.ms);
        case 'drop':
          return this.network.setDropped(this.#requireViewer(command.viewer), command.dropped);
        case 'dismiss':
          return void this.#faults.delete(command.viewer);
      }
    });
  }

  async stop(): Promise<void> {
    clearTimeout(this.#pinger);
    this.#bots.paused = true;
    await this.#enqueue(() => this.runner.stop());
    this.network.disconnectAll();
  }

  /** If the file to open is of another game, that is told, and the workbench has a new match. */
  async #startFirst(build: Build): Promise<void> {
    const { setup: given, opened } = this.#first;
    const { setupData = build.defaults.setupData } = given;
    const setup = { ...given, setupData };
    let timeline = startTimeline(build, setup);
    try {
      timeline = startTimeline(build, setup, opened);
    } finally {
      await this.runner.start(build, timeline);
    }
  }

  /** A match that has the default `setupData`, and no move yet, follows a change of that default. */
  async #update(build: Build): Promise<void> {
    const oldDefault = this.runner.require().build.defaults.setupData;
    const { setupData } = build.defaults;
    await this.runner.start(build);
    const { setup, steps } = this.runner.require().timeline;
    const follows =
      steps.length === 1 && !steps[0].edit && isDeepStrictEqual(setup.setupData, oldDefault);
    if (follows && !isDeepStrictEqual(setupData, oldDefault))
      await this.runner.replace(newTimeline({ ...setup, setupData }));
  }

  #viewers(): ViewerID[] {
    const { running } = this.runner;
    if (!running) return [];
    const seats = seatsOf(running.timeline.setup);
    return running.build.game.hasSpectators ? [...seats, SPECTATOR] : seats;
  }

  #requireViewer(id: ViewerID): ViewerID {
    if (this.#viewers().includes(id)) return id;
    throw new UsageError(`There is no seat ${id}.`);
  }

  /** Runs a task in its turn, and replaces a host that does not answer it. */
  #enqueue(task: () => Promise<unknown> | undefined): Promise<void> {
    return this.#queue(async () => {
      try {
        await task();
      } catch (error) {
        if (error instanceof HostLost) await this.#recover(error);
        throw error;
      } finally {
        this.#changed();
      }
    });
  }

  #ping(): void {
    const ask = () =>
      this.#isHostLost ? undefined : this.runner.running?.link.run({ type: 'ping' });
    void this.#enqueue(ask)
      .catch(() => {})
      .then(() => this.#pinger.refresh());
  }

  /** Replays the match on a new host, without the move that stopped the old one. */
  async #recover({ message }: HostLost): Promise<void> {
    this.#isHostLost = true;
    this.#bots.pauseSeated();
    await this.runner.start(this.runner.require().build).catch(() => {});
    this.#hostProblem = message;
    this.emit('reload');
  }

  /** As on a deployed host, bots play only while somebody is connected. */
  #botToMove(): BotTurn | undefined {
    const { running } = this.runner;
    if (!running || this.#isHostLost || !this.network.hasViewers) return undefined;
    return this.#bots.turn(running.build.game.botLevels, running.timeline);
  }

  #changed(playoutMs = 0): void {
    this.emit('change');
    if (this.#botTimer || !this.#botToMove()) return;
    this.#botTimer = setTimeout(() => {
      this.#enqueue(() => this.#playBot()).catch(() => {});
    }, DEFAULT_LIMITS.botPauseMs + playoutMs);
  }

  /** A bot that fails would only fail again, so that pauses them. */
  async #playBot(): Promise<void> {
    this.#botTimer = undefined;
    const turn = this.#botToMove();
    if (!turn) return;
    const { link, build } = this.runner.require();
    const fault = await link.run({ type: 'bot', ...turn });
    if (!fault) return;
    this.#faults.set(turn.seat, locateOnHost(build, fault));
    this.#bots.paused = true;
  }
}
