/** Requests that give up on a stalled connection, which a browser alone never does. */

import { Problem } from "./problem.js";

const SECONDS = 20;
// A browser tells nothing of an upload's progress, so a slow one is allowed for.
const UPLOAD_BYTES_A_SECOND = 50_000;
const MOST_FACTOR = 4;

/** @param {RequestInit["body"]} body */
function fileBytes(body) {
  const parts = body instanceof FormData ? [...body.values()] : [];
  return parts.reduce((sum, part) => sum + (part instanceof Blob ? part.size : 0), 0);
}

export class Patience {
  /** Doubles with each time-out, so that Try again gets through a slow connection in the end. */
  #factor = 1;

  /**
   * As `fetch`, but the body has arrived whole.
   * @param {string} address
   * @param {RequestInit & {seconds?: number}} options with the time that an answer may take
   */
  async fetch(address, { signal, seconds = SECONDS, ...options }) {
    signal?.throwIfAborted();
    const [control, factor] = [new AbortController(), this.#factor];
    signal?.addEventListener("abort", () => control.abort());
    let timer = 0;
    /** @param {number} wait in seconds */
    const allow = (wait) => {
      clearTimeout(timer);
      timer = setTimeout(() => control.abort(), wait * factor * 1000);
    };
    try {
      allow(seconds + fileBytes(options.body) / UPLOAD_BYTES_A_SECOND);
      const response = await fetch(address, { ...options, signal: control.signal });
      const [reader, chunks] = [response.body?.getReader(), /** @type {BlobPart[]} */ ([])];
      while (reader) {
        allow(SECONDS);
        const { done, value } = await reader.read();
        if (done) break;
        chunks.push(value);
      }
      return new Response(new Blob(chunks), response);
    } catch (error) {
      if (signal?.aborted || !control.signal.aborted) throw error;
      this.#factor = Math.min(2 * factor, MOST_FACTOR);
      throw new Problem("server-lost", "The server cannot be reached: it gave no answer in time.");
    } finally {
      clearTimeout(timer);
    }
  }
}
