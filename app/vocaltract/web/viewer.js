// @ts-nocheck
/** What one element is doing, and so which shapes it shows. It knows nothing of the page. */

import { listen, loudness, wavFile } from "./microphone.js";
import { Player } from "./player.js";
import { Problem } from "./problem.js";
import { Stream } from "./stream.js";

export const SILENCE = "sil";
const REST = { phonemes: [{ symbol: SILENCE, start: 0, end: 0.2 }] };
const NOTHING = { clip: null, target: null, sounds: null, verdict: null, audio: null };

export class Viewer {
  player;
  /** The last reply, with the recording that it is for. */
  loaded = NOTHING;
  problem = null;
  /** A shape that stays over the picture, whatever else is shown. */
  kept = null;
  loudness = 0;
  #host;
  #activity = null;
  #task = null;
  #listening = null;
  #retry = null;
  #restShape = null;
  #liveShape = null;
  #target = null;
  #targetShape = null;
  #paint = 0;

  /** `host` has `service()`, `changed()` and `emit(type, detail)`. */
  constructor(host) {
    this.#host = host;
    this.player = new Player(host.changed);
  }

  get state() {
    return this.#activity ?? (this.player.playing ? "playing" : this.problem ? "error" : "ready");
  }

  get listening() {
    return this.#listening?.signal.aborted === false;
  }

  get target() {
    return this.#target;
  }

  get shape() {
    return this.#liveShape ?? this.loaded.clip?.shapeAt(this.player.time) ?? this.#restShape;
  }

  get overlay() {
    const { clip, target } = this.loaded;
    return this.kept ?? (clip ? target?.shapeAt(this.player.time) : this.#targetShape) ?? null;
  }

  /** Outside a comparison, a target is shown by its first sound. */
  async setTarget(target) {
    [this.#target, this.#targetShape] = [target, null];
    this.loaded = { ...this.loaded, target: null, sounds: null, verdict: null };
    this.#host.changed();
    if (!target) return;
    try {
      const { clip } = await this.#host.service().shapes(target);
      const { start, end } = clip.phones.find(({ symbol }) => symbol !== SILENCE) ?? {
        start: 0,
        end: clip.duration,
      };
      if (target === this.#target) this.#targetShape = clip.shapeAt((start + end) / 2);
    } catch (error) {
      if (target === this.#target && !this.problem) this.#fail(error, () => this.setTarget(target));
    }
    this.#host.changed();
  }

  /** Without an input, the mouth at rest. */
  async load(input) {
    const clip = await this.#run(
      "loading",
      () => this.load(input),
      async (signal) => {
        this.#show(input ? await this.#host.service().shapes(input, this.#target, signal) : NOTHING, signal);
        if (!input) await this.#loadRest(signal);
        return this.loaded.clip;
      },
    );
    // A first word that is refused should not leave the picture empty. Its error is the one to show.
    if (!this.shape && this.problem?.code === "bad-input") this.#loadRest().catch(() => {});
    return clip;
  }

  async record(maxSeconds) {
    const audio = await this.#run(
      "asking",
      () => this.record(maxSeconds),
      async (signal) => {
        const pieces = [];
        let sampleRate;
        await this.#listen("recording", signal, {
          onOpen: (rate) => (sampleRate = rate),
          onPiece: (piece) => {
            pieces.push(piece);
            if (pieces.length * piece.length >= maxSeconds * sampleRate) this.stop();
          },
        });
        if (!pieces.length) return null;
        if (!pieces.some((piece) => piece.some(Boolean))) throw new Problem("microphone-silent");
        return wavFile(pieces, sampleRate);
      },
    );
    if (!audio) return null;
    this.#host.emit("vt-recording", { audio });
    return this.load({ audio });
  }

  async goLive() {
    await this.#run(
      "asking",
      () => this.goLive(),
      async (signal) => {
        let stream, problem;
        const listeners = {
          onShape: (shape) => {
            if (signal.aborted) return;
            this.#liveShape = shape;
            this.#changeAtNextPaint();
          },
          onProblem: (cause) => {
            problem ??= cause;
            if (!signal.aborted) this.stop();
          },
        };
        await this.#listen("live", signal, {
          onOpen: (rate) => (stream = new Stream(this.#host.service(), rate, listeners)),
          onPiece: (piece) => stream.send(piece),
        }).finally(() => stream?.close());
        if (problem) throw problem;
      },
    );
  }

  /** Ends a recording, which is then shown, or the live view. */
  stop() {
    if (this.#activity === "asking") this.cancel();
    this.#listening?.abort();
  }

  /** Drops whatever is under way. */
  cancel() {
    this.#task?.abort();
    this.#listening?.abort();
    this.#activity = this.#liveShape = null;
    this.player.pause();
    this.#host.changed();
  }

  /** Repeats what failed. A recording is sent again, not made again. */
  async retry() {
    if (!this.problem) return null;
    this.problem = null;
    if (!this.#targetShape) this.setTarget(this.#target);
    return (await this.#retry()) ?? null;
  }

  /** One task runs at a time, and a new one cancels the last. Gives null if it fails or is cancelled. */
  async #run(activity, retry, task) {
    this.cancel();
    const { signal } = (this.#task = new AbortController());
    [this.#activity, this.problem] = [activity, null];
    try {
      const result = await task(signal);
      return signal.aborted ? null : result;
    } catch (error) {
      if (!signal.aborted) this.#fail(error, retry);
      return null;
    } finally {
      if (!signal.aborted) this.cancel();
    }
  }

  async #loadRest(signal) {
    const { clip } = await this.#host.service().shapes(REST, null, signal);
    this.#restShape = clip.shapeAt(clip.duration / 2);
    this.#host.changed();
  }

  #listen(activity, signal, { onOpen, onPiece }) {
    this.#listening = new AbortController();
    return listen(this.#listening.signal, {
      onOpen: (sampleRate) => {
        this.#activity = activity;
        this.#show(NOTHING, signal);
        onOpen(sampleRate);
      },
      onPiece: (piece) => {
        this.loudness = loudness(piece);
        onPiece(piece);
        this.#changeAtNextPaint();
      },
    });
  }

  /** A slow device skips frames, and so does not fall behind the voice. */
  #changeAtNextPaint() {
    if (this.#paint) return;
    this.#paint = requestAnimationFrame(() => {
      this.#paint = 0;
      this.#host.changed();
    });
  }

  #show(loaded, signal) {
    signal.throwIfAborted();
    const { clip, target, sounds, verdict, audio } = (this.loaded = loaded);
    this.#restShape ??= clip?.shapeAt(0);
    this.player.load(clip?.duration ?? 0, audio);
    this.#host.changed();
    this.#host.emit("vt-load", { clip, target, sounds, verdict });
  }

  #fail(error, retry) {
    if (!(error instanceof Problem)) reportError(error);
    this.problem = error instanceof Problem ? error : new Problem("unexpected", error.message);
    this.#retry = retry;
    this.#host.emit("vt-error", { code: this.problem.code, message: this.problem.message });
  }
}
