/** The microphone's unprocessed sound, as pieces of 16-bit PCM. */

import { Problem } from "./problem.js";

/** @import { ErrorCode } from "./vocal-tract.js" */
/** @typedef {Int16Array<ArrayBuffer>} Piece */

// The browser's voice processing takes a held vowel or an /s/ for noise, and removes it.
const UNPROCESSED = { noiseSuppression: false, autoGainControl: false, echoCancellation: false };
/** @type {Record<string, ErrorCode>} */
const CAUSES = {
  NotAllowedError: "microphone-refused",
  SecurityError: "microphone-refused",
  NotFoundError: "microphone-missing",
};
const STALL_MS = 5000;
const WORKLET_MS = 15_000;
const QUIETEST_DB = -60;

async function openStream() {
  if (!navigator.mediaDevices) throw new Problem("insecure-page");
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED });
  } catch (error) {
    throw new Problem(CAUSES[/** @type {Error} */ (error).name] ?? "microphone-lost");
  }
}

/**
 * Its file comes over the network, and nothing can abort that request.
 * @param {AudioContext} context
 */
function loadWorklet(context) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Problem("server-lost"));
    setTimeout(fail, WORKLET_MS);
    context.audioWorklet.addModule(new URL("microphone-worklet.js", import.meta.url)).then(resolve, fail);
  });
}

/**
 * Calls `onOpen` and then `onPiece`, until `signal` aborts. However this ends, the microphone is released.
 * @param {AbortSignal} signal
 * @param {{onOpen(): void, onPiece(piece: Piece, sampleRate: number): void}} listeners
 */
export async function listen(signal, { onOpen, onPiece }) {
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  const [track] = (await openStream()).getAudioTracks();
  const context = new AudioContext();
  let watch;
  try {
    await Promise.race([stopped, loadWorklet(context)]);
    if (signal.aborted) return;
    const pieces = new AudioWorkletNode(context, "pcm-pieces", {
      channelCount: 1,
      channelCountMode: "explicit",
    });
    onOpen();
    let heard = false;
    pieces.port.onmessage = ({ data }) => {
      heard = true;
      if (!signal.aborted) onPiece(data, context.sampleRate);
    };
    // The node's output is silence. Safari runs only nodes that lead to the destination.
    context
      .createMediaStreamSource(new MediaStream([track]))
      .connect(pieces)
      .connect(context.destination);
    context.resume();
    const lost = new Promise((_, reject) => {
      const fail = (track.onended = () => reject(new Problem("microphone-lost")));
      // A phone call or a missing sound device stops the pieces, and no event says so.
      watch = setInterval(() => (heard ? (heard = false) : fail()), STALL_MS);
    });
    await Promise.race([stopped, lost]);
  } finally {
    clearInterval(watch);
    track.stop();
    context.close();
  }
}

/**
 * From 0 to 1, for a meter.
 * @param {Piece} piece
 */
export function loudness(piece) {
  const peak = piece.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1);
  return Math.max(0, 1 - (20 * Math.log10(peak / 32768)) / QUIETEST_DB);
}
