/** The `/stream` WebSocket: PCM goes out, and the newest shape comes back. */

import { Problem } from "./problem.js";

/** @import { Piece } from "./microphone.js" */
/** @import { Service } from "./service.js" */
/** @import { Line, Shape } from "./vocal-tract.js" */
/** @typedef {{shape: Shape, nearness: number | null}} LiveFrame */

const REPLICA_STOPPING = 1012;
// A cut network closes nothing. Past this, the picture would no longer show the present anyway.
const MOST_SECONDS_BEHIND = 5;
// Nearness is the best of the last moment, averaged over a few frames, or it would flicker past reading.
const NEARNESS_SECONDS = 0.5;
const AVERAGED_FRAMES = 3;

/** @type {(lines?: Record<string, Line[]>) => Record<string, Line>} */
const newest = (lines = {}) =>
  Object.fromEntries(Object.entries(lines).map(([name, rows]) => [name, rows[rows.length - 1]]));

/** @param {(number | null)[]} recent */
function steadied(recent) {
  if (recent.every((each) => each === null)) return null;
  const sums = recent.map((_, at) =>
    recent.slice(at, at + AVERAGED_FRAMES).reduce((/** @type {number} */ sum, each) => sum + (each ?? 0), 0),
  );
  return Math.max(...sums) / AVERAGED_FRAMES;
}

export class Stream {
  /** @type {(problem: Problem) => void} */
  #fail = () => {};
  /** @type {Promise<never>} Rejects when the stream cannot go on. */
  failure = new Promise((_, reject) => (this.#fail = reject));
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {string | null} */
  #sound = null;
  /** @type {string | null} A sound that the live model does not know. */
  #refused = null;
  #secondsHeard = 0;
  #secondsShown = 0;
  #service;
  #onFrame;

  /**
   * @param {Service} service
   * @param {(frame: LiveFrame) => void} onFrame
   */
  constructor(service, onFrame) {
    this.#service = service;
    this.#onFrame = onFrame;
  }

  /**
   * Sound from before the socket opens is dropped: a live view has no use for the past.
   * @param {Piece} piece
   * @param {number} sampleRate
   * @param {string | null} sound the one whose nearness is wanted
   */
  send(piece, sampleRate, sound) {
    if (sound === this.#refused) sound = null;
    if (!this.#socket || sound !== this.#sound) this.#connect(sampleRate, sound);
    this.#secondsHeard += piece.length / sampleRate;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(piece);
    if (this.#secondsHeard - this.#secondsShown > MOST_SECONDS_BEHIND) this.#fail(new Problem("server-lost"));
  }

  /** The next piece of sound connects again. */
  close() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @type {(sampleRate: number, sound: string | null) => void} */
  #connect(sampleRate, sound) {
    this.close();
    const { token } = this.#service;
    /** @type {any} */
    let first = null;
    let opened = false;
    /** @type {(number | null)[]} */
    let recent = [];
    [this.#sound, this.#secondsHeard, this.#secondsShown] = [sound, 0, 0];
    this.#socket = new WebSocket(this.#service.streamAddress(sampleRate, sound));
    this.#socket.onopen = () => ([opened, this.#secondsHeard] = [true, 0]);
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (!message.contours) {
        // The picture still serves without a nearness.
        if (message.status !== 422 || !sound) return this.#fail(Problem.fromService(message));
        this.#refused = sound;
        return this.close();
      }
      first ??= message;
      const frames = Object.values(message.contours)[0].length;
      this.#secondsShown = (message.first_frame + frames - 1) / first.frame_rate;
      recent = recent.concat(message.nearness ?? []).slice(-NEARNESS_SECONDS * first.frame_rate);
      this.#onFrame({ shape: this.#shape(first, message), nearness: steadied(recent) });
    };
    this.#socket.onclose = ({ code }) => {
      if ((code === REPLICA_STOPPING && first) || (!opened && token !== this.#service.token)) this.close();
      else if (opened) this.#fail(new Problem("server-lost"));
      // A browser hides why a handshake failed. An HTTP request meets the same refusal, and is told why.
      else this.#service.request("models").then(() => this.#fail(new Problem("server-lost")), this.#fail);
    };
  }

  /** @type {(first: any, message: any) => Shape} */
  #shape(first, message) {
    return {
      model: first.model,
      time: this.#secondsShown,
      fixed: first.fixed,
      touching: first.touching_mm,
      contours: newest(message.contours),
      outlines: newest(message.outlines),
      phone: null,
      voicing: message.voicing?.at(-1) ?? null,
      confidence: message.confidence?.at(-1) ?? null,
    };
  }
}
