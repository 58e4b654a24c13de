// @ts-nocheck
/** The `/stream` WebSocket: PCM goes out, and the newest shape comes back. */

import { Problem } from "./problem.js";

const REPLICA_STOPPING = 1012;
// A cut network closes nothing. Past this, the picture would no longer show the present anyway.
const MOST_SECONDS_BEHIND = 5;

const newest = (lines = {}) =>
  Object.fromEntries(Object.entries(lines).map(([name, rows]) => [name, rows.at(-1)]));

export class Stream {
  #service;
  #sampleRate;
  #listeners;
  #socket;
  #secondsHeard;
  #secondsShown;

  /** `listeners` has `onShape(shape)` and `onProblem(problem)`. */
  constructor(service, sampleRate, listeners) {
    this.#service = service;
    this.#sampleRate = sampleRate;
    this.#listeners = listeners;
    this.#connect();
  }

  /** Sound from before the socket opens is dropped: a live view has no use for the past. */
  send(piece) {
    this.#secondsHeard += piece.length / this.#sampleRate;
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(piece);
    if (this.#secondsHeard - this.#secondsShown > MOST_SECONDS_BEHIND) {
      this.#listeners.onProblem(new Problem("server-lost"));
    }
  }

  close() {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #connect() {
    let first = null;
    let opened = false;
    this.#secondsHeard = this.#secondsShown = 0;
    this.#socket = new WebSocket(this.#service.streamAddress(this.#sampleRate));
    this.#socket.onopen = () => {
      opened = true;
      this.#secondsHeard = 0;
    };
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (!message.contours) return this.#listeners.onProblem(Problem.fromService(message));
      first ??= message;
      this.#secondsShown = (message.first_frame + message.contours.tongue.length - 1) / first.frame_rate;
      this.#listeners.onShape({
        model: first.model,
        time: this.#secondsShown,
        fixed: first.fixed,
        touching: first.touching_mm,
        contours: newest(message.contours),
        outlines: newest(message.outlines),
        phone: null,
        voicing: message.voicing?.at(-1) ?? null,
        confidence: message.confidence?.at(-1) ?? null,
      });
    };
    this.#socket.onclose = async ({ code }) => {
      if (code === REPLICA_STOPPING && first) return this.#connect();
      // A browser hides why a handshake failed. An HTTP request meets the same refusal, and is told why.
      const refusal = opened
        ? null
        : await this.#service.request("models").then(
            () => null,
            (problem) => problem,
          );
      this.#listeners.onProblem(refusal ?? new Problem("server-lost"));
    };
  }
}
