/** Pieces of sound, gathered into a file. */

import { Problem } from "./problem.js";

/** @import { Piece } from "./microphone.js" */

/**
 * WAV, because MediaRecorder's formats are lossy and cannot be scrubbed in every browser.
 * @param {Piece[]} pieces
 * @param {number} sampleRate
 */
export function wavFile(pieces, sampleRate) {
  const bytes = pieces.reduce((sum, piece) => sum + piece.byteLength, 0);
  const [PCM, MONO, SAMPLE_BYTES] = [1, 1, 2];
  const format = [
    Uint16Array.of(PCM, MONO),
    Uint32Array.of(sampleRate, sampleRate * SAMPLE_BYTES),
    Uint16Array.of(SAMPLE_BYTES, 8 * SAMPLE_BYTES),
  ];
  const size = (/** @type {number} */ count) => Uint32Array.of(count);
  const chunks = ["RIFF", size(36 + bytes), "WAVEfmt ", size(16), ...format, "data", size(bytes), ...pieces];
  return new Blob(chunks, { type: "audio/wav" });
}

export class Tape {
  /** @type {Piece[]} */
  #pieces = [];
  #sampleRate = 0;
  #maxSeconds;

  /** @param {number} maxSeconds */
  constructor(maxSeconds) {
    this.#maxSeconds = maxSeconds;
  }

  /**
   * Gives whether there is room for more.
   * @type {(piece: Piece, sampleRate: number) => boolean}
   */
  add(piece, sampleRate) {
    this.#sampleRate = sampleRate;
    return this.#pieces.push(piece) * piece.length < this.#maxSeconds * sampleRate;
  }

  file() {
    if (!this.#pieces.length) return null;
    if (!this.#pieces.some((piece) => piece.some(Boolean))) throw new Problem("microphone-silent");
    return wavFile(this.#pieces, this.#sampleRate);
  }
}
