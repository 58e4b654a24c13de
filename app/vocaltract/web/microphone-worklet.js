// @ts-nocheck
/** Runs on the audio thread, and posts the microphone's sound as 16-bit PCM in pieces of 20 ms. */

const PIECE = Math.round(sampleRate / 50);

class PcmPieces extends AudioWorkletProcessor {
  #piece = new Int16Array(PIECE);
  #filled = 0;

  process([[channel = []]]) {
    for (const sample of channel) {
      this.#piece[this.#filled++] = Math.round(Math.max(-1, Math.min(1, sample)) * 32767);
      if (this.#filled === PIECE) {
        this.port.postMessage(this.#piece);
        this.#filled = 0;
      }
    }
    return true;
  }
}

registerProcessor("pcm-pieces", PcmPieces);
