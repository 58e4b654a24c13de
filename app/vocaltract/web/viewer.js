/** All of one element's state, and so what it shows. It knows nothing of the page. */

import { SILENCE } from "./clip.js";
import { listen, loudness } from "./microphone.js";
import { Player } from "./player.js";
import { Problem } from "./problem.js";
import { Stream } from "./stream.js";
import { Tape } from "./tape.js";
import { Target } from "./target.js";

/** @import { Piece } from "./microphone.js" */
/** @import { Reply, Service } from "./service.js" */
/** @import { LiveFrame } from "./stream.js" */
/** @import { Aim, Input, Shape, State } from "./vocal-tract.js" */

/**
 * @typedef {object} Host
 * @property {Service} service
 * @property {() => void} changed
 * @property {() => void} changedByNextPaint
 * @property {(type: string, detail: object) => void} emit
 */
/** @typedef {{input: Input | null, play: boolean}} Opening what the attributes say to show */
/** @typedef {{[Key in keyof Reply]: Reply[Key] | null} & {madeFor: Target | null}} Shown */
/**
 * The one thing that is under way. Starting another drops it.
 * @typedef {object} Job
 * @property {"loading" | "asking" | "recording" | "live"} activity
 * @property {() => Promise<any>} again repeats it, from the step that it has reached
 * @property {boolean} [play] whether its result is played
 * @property {"record" | "live"} [control] the one that asked for the microphone
 * @property {AbortController} [listening] lets the microphone go
 * @property {AbortController} [requests]
 * @property {{target: Target | null}} [attempt] set once someone has begun to speak, or chosen a recording
 * @property {LiveFrame} [live]
 */

const REST = { phonemes: [{ symbol: SILENCE, start: 0, end: 0.2 }] };
/** @type {Shown} */
const NOTHING = { clip: null, target: null, comparison: null, audio: null, madeFor: null };

export class Viewer {
  /** @type {Target | null} For the next attempt. */
  target = null;
  /** The last reply. */
  shown = NOTHING;
  /** @type {Shape | null} Stays over the picture until the target changes. */
  kept = null;
  loudness = 0;
  /** @type {Job | null} */
  #job = null;
  /** @type {{problem: Problem, again?: Job["again"]} | null} */
  #failure = null;
  /** @type {Opening} */
  #opening = { input: null, play: false };
  /** @type {Shape | null} */
  #rest = null;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.player = new Player(host.changed);
  }

  /** @returns {State} */
  get state() {
    return this.#job?.activity ?? (this.player.playing ? "playing" : this.problem ? "error" : "ready");
  }

  get problem() {
    return this.#failure?.problem ?? null;
  }

  /** @returns {Target | null} The one on show. An attempt keeps the one that it was made for. */
  get shownTarget() {
    if (this.#job) return (this.#job.attempt ?? this).target;
    return this.shown.audio ? this.shown.madeFor : this.target;
  }

  get shape() {
    return this.#job?.live?.shape ?? this.shown.clip?.shapeAt(this.player.time) ?? this.#rest;
  }

  get overlay() {
    const { clip, target } = this.shown;
    return this.kept ?? (clip ? target?.shapeAt(this.player.time) : this.shownTarget?.shape) ?? null;
  }

  /** Which control has the microphone, or is asking for it. */
  get microphoneFor() {
    return this.state === "loading" ? undefined : this.#job?.control;
  }

  get nearness() {
    return this.#job?.live?.nearness ?? null;
  }

  /** @type {(aim: Aim | null, opening: Opening) => void} */
  reconnect(aim, opening) {
    this.#rest = null;
    this.aimAt(aim, opening, { insist: true });
  }

  /**
   * A new target clears the last attempt, but interrupts no one who is speaking or being judged.
   * @type {(aim: Aim | null, opening: Opening, options: {insist: boolean}) => void}
   */
  aimAt(aim, opening, { insist }) {
    [this.target, this.#opening] = [aim && new Target(aim), opening];
    this.kept = this.#failure = null;
    if (insist || !(this.#job?.attempt || this.#job?.control)) this.open();
    this.#prepareTarget();
  }

  /** Shows what the attributes say. That is no attempt: it follows the target. */
  open(opening = this.#opening) {
    const { input, play } = (this.#opening = opening);
    const again = () => this.open();
    return this.#run({ activity: "loading", again, play }, (job) => this.#fetch(job, input, this.target));
  }

  /** @param {Input | null} input without one, the mouth goes to rest */
  load(input, { play = false, target = this.target } = {}) {
    const again = () => this.load(input, { play, target });
    const attempt = input?.audio ? { target } : undefined;
    return this.#run({ activity: "loading", again, play, attempt }, (job) => this.#fetch(job, input, target));
  }

  /** @param {number} maxSeconds */
  record(maxSeconds, { play = false } = {}) {
    const again = () => this.record(maxSeconds, { play });
    return this.#run({ activity: "asking", again, play, control: "record" }, async (job) => {
      const tape = new Tape(maxSeconds);
      await this.#listen(job, "recording", (piece, sampleRate) => tape.add(piece, sampleRate) || this.stop());
      const [audio, target] = [tape.file(), job.attempt?.target ?? null];
      if (!audio || job !== this.#job) return null;
      [job.activity, job.again] = ["loading", () => this.load({ audio }, { play, target })];
      this.#host.changed();
      this.#host.emit("vt-recording", { audio, madeFor: target?.aim ?? null });
      return this.#fetch(job, { audio }, target);
    });
  }

  async goLive() {
    await this.#run({ activity: "asking", again: () => this.goLive(), control: "live" }, (job) => {
      const stream = new Stream(this.#host.service, (frame) => {
        job.live = frame;
        this.#host.changedByNextPaint();
      });
      const listening = this.#listen(job, "live", (piece, sampleRate) =>
        stream.send(piece, sampleRate, this.target?.sound ?? null),
      );
      return Promise.race([listening.then(() => null), stream.failure]).finally(() => stream.close());
    });
  }

  /** Ends a recording, which is then shown, or the live view. */
  stop() {
    if (this.#job?.activity === "asking") this.cancel();
    this.#job?.listening?.abort();
  }

  /** Drops whatever is under way. */
  cancel() {
    this.#job?.requests?.abort();
    this.#job?.listening?.abort();
    this.#job = null;
    this.player.pause();
    this.#host.changed();
  }

  /** @param {boolean} keep */
  keepShape(keep) {
    this.kept = keep ? this.shape : null;
    this.#host.changed();
  }

  /** Repeats what failed. A recording is sent again, not made again. */
  async retry() {
    const failure = this.#failure;
    if (!failure) return null;
    this.#failure = null;
    this.#prepareTarget();
    return (await failure.again?.()) ?? null;
  }

  /**
   * Shows what the steps give, and gives its clip: null if the job fails or is dropped.
   * @type {(job: Job, steps: (job: Job) => Promise<Shown | null>) => Promise<Shown["clip"]>}
   */
  async #run(job, steps) {
    this.cancel();
    [this.#job, this.#failure] = [job, null];
    /** @type {unknown} */
    let error;
    const result = await steps(job).catch((cause) => void (error = cause));
    if (job !== this.#job) return null;
    // The job ends before anything is announced, since a listener may begin the next.
    this.cancel();
    // After a failed load, what was on show before would pass for its result.
    if (result || (error && job.activity === "loading" && this.shown.clip)) this.#show(result ?? NOTHING);
    if (!this.#job && error) this.#fail(error, job.again);
    if (!this.#job && result && job.play) this.player.play();
    return result?.clip ?? null;
  }

  /** @type {(job: Job, input: Input | null, target: Target | null) => Promise<Shown | null>} */
  async #fetch(job, input, target) {
    if (job !== this.#job) return null;
    const { signal } = (job.requests = new AbortController());
    if (!input) {
      this.#show(NOTHING);
      return this.#fetchRest(signal).then(() => null);
    }
    const reply = await this.#host.service.shapes(input, target?.fields, signal).finally(() => {
      // The mouth needs a shape to go back to, but a failure to get that is not this input's.
      if (!signal.aborted) this.#fetchRest().catch(() => {});
    });
    return { ...reply, madeFor: reply.comparison && target };
  }

  /** @param {AbortSignal} [signal] */
  async #fetchRest(signal) {
    if (this.#rest) return;
    const { clip } = await this.#host.service.shapes(REST, null, signal);
    this.#rest = clip.shapeAt(clip.duration / 2);
    this.#host.changed();
  }

  async #prepareTarget() {
    const { target } = this;
    try {
      await target?.prepare(this.#host.service);
    } catch (error) {
      if (target === this.target && !this.problem) this.#fail(error);
    }
    this.#host.changed();
  }

  /** @type {(job: Job, activity: Job["activity"], onPiece: (piece: Piece, sampleRate: number) => void) => Promise<void>} */
  #listen(job, activity, onPiece) {
    return listen((job.listening = new AbortController()).signal, {
      onOpen: () => {
        job.activity = activity;
        if (activity === "recording") job.attempt = { target: this.target };
        this.#fetchRest().catch(() => {});
        this.#prepareTarget();
        this.#show(NOTHING);
      },
      onPiece: (piece, sampleRate) => {
        this.loudness = loudness(piece);
        onPiece(piece, sampleRate);
        this.#host.changedByNextPaint();
      },
    });
  }

  /** @param {Shown} shown */
  #show(shown) {
    const { clip, target, comparison, audio, madeFor } = (this.shown = shown);
    const { sounds = null, verdict = null } = comparison ?? {};
    this.player.load(clip, audio);
    this.#host.changed();
    this.#host.emit("vt-load", { clip, target, sounds, verdict, comparison, madeFor: madeFor?.aim ?? null });
  }

  /** @type {(error: any, again?: Job["again"]) => void} */
  #fail(error, again) {
    if (!(error instanceof Problem)) reportError(error);
    const problem = error instanceof Problem ? error : new Problem("unexpected", error.message);
    const known = problem.message === this.problem?.message;
    this.#failure = { problem, again };
    this.#host.changed();
    if (!known) this.#host.emit("vt-error", { code: problem.code, message: problem.message });
  }
}
