/** A failure, with its cause for an adult. `panel/english.js` has what a child is told. */

/** @import { ErrorCode } from "./vocal-tract.js" */

/** @type {Partial<Record<ErrorCode, string>>} */
const MESSAGES = {
  "server-lost": "The server cannot be reached. Check the connection and try again.",
  "origin-refused": "The server does not allow this site. Add its origin to VOCALTRACT_ALLOWED_ORIGINS.",
  unauthorized: "The server needs a token, and this page has none or it has expired.",
  "microphone-refused":
    "The microphone is blocked. Allow it in the browser's settings for this site and try again.",
  "microphone-missing": "No microphone was found. Plug one in and try again.",
  "microphone-lost": "The microphone is unplugged or in use by another program.",
  "microphone-silent": "The microphone gave no sound. Check that it is not muted and try again.",
  "insecure-page": "Browsers allow a microphone only on HTTPS pages and on localhost.",
  "src-missing": "The recording could not be fetched.",
};

export class Problem extends Error {
  name = "Problem";
  /** Whether it came of a recording, and not of words alone. */
  ofRecording = false;

  /**
   * @param {ErrorCode} code
   * @param {number} [status] of the service's reply
   */
  constructor(code, message = MESSAGES[code], status) {
    super(message);
    this.code = code;
    this.status = status;
  }

  /** @param {{status: number, detail: string}} document the service's, as RFC 9457 has it */
  static fromService({ status, detail }) {
    if (status === 401) return new Problem("unauthorized");
    if (status === 503) return new Problem("busy", detail);
    return new Problem(status === 408 || status >= 500 ? "server-lost" : "bad-input", detail, status);
  }
}
