// @ts-nocheck
/** The microphone's unprocessed sound, as pieces of 16-bit PCM. */

import { Problem } from "./problem.js";

// The browser's voice processing takes a held vowel or an /s/ for noise, and removes it.
const UNPROCESSED = { noiseSuppression: false, autoGainControl: false, echoCancellation: false };
const CAUSES = {
  NotAllowedError: "microphone-refused",
  SecurityError: "microphone-refused",
  NotFoundError: "microphone-missing",
};
const STALL_MS = 5000;
const QUIETEST_DB = -60;

async function openStream() {
  if (!navigator.mediaDevices) throw new Problem("insecure-page");
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED });
  } catch (error) {
    throw new Problem(CAUSES[error.name] ?? "microphone-lost");
  }
}

/**
 * Calls `onOpen(sampleRate)` and then `onPiece(Int16Array)`, until `signal` aborts. However this ends, the
 * microphone is released.
 */
export async function listen(signal, { onOpen, onPiece }) {
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  const [track] = (await openStream()).getAudioTracks();
  const context = new AudioContext();
  let watch;
  try {
    await context.audioWorklet
      .addModule(new URL("microphone-worklet.js", import.meta.url))
      .catch(() => Promise.reject(new Problem("server-lost")));
    if (signal.aborted) return;
    const pieces = new AudioWorkletNode(context, "pcm-pieces", {
      channelCount: 1,
      channelCountMode: "explicit",
    });
    onOpen(context.sampleRate);
    let heard = false;
    pieces.port.onmessage = ({ data }) => {
      heard = true;
      if (!signal.aborted) onPiece(data);
    };
    // The node's output is silence. Safari runs only nodes that lead to the destination.
    context
      .createMediaStreamSource(new MediaStream([track]))
      .connect(pieces)
      .connect(context.destination);
    context.resume();
    const lost = new Promise((_, reject) => {
      track.onended = () => reject(new Problem("microphone-lost"));
      // A phone call or a missing sound device stops the pieces, and no event says so.
      watch = setInterval(() => (heard ? (heard = false) : track.onended()), STALL_MS);
    });
    await Promise.race([stopped, lost]);
  } finally {
    clearInterval(watch);
    track.stop();
    context.close();
  }
}

/** From 0 to 1, for a meter. */
export function loudness(piece) {
  const peak = piece.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1);
  return Math.max(0, 1 - (20 * Math.log10(peak / 32768)) / QUIETEST_DB);
}

/** WAV, because MediaRecorder's formats are lossy and cannot be scrubbed in every browser. */
export function wavFile(pieces, sampleRate) {
  const bytes = pieces.reduce((sum, piece) => sum + piece.byteLength, 0);
  const [PCM, MONO, SAMPLE_BYTES] = [1, 1, 2];
  const format = [
    Uint16Array.of(PCM, MONO),
    Uint32Array.of(sampleRate, sampleRate * SAMPLE_BYTES),
    Uint16Array.of(SAMPLE_BYTES, 8 * SAMPLE_BYTES),
  ];
  const size = (count) => Uint32Array.of(count);
  const chunks = ["RIFF", size(36 + bytes), "WAVEfmt ", size(16), ...format, "data", size(bytes), ...pieces];
  return new Blob(chunks, { type: "audio/wav" });
}
