// @ts-nocheck
/** A failure that the person at the screen can be told about. */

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

  constructor(code, message = MESSAGES[code]) {
    super(message);
    this.code = code;
  }

  /** From the service's RFC 9457 document. */
  static fromService({ status, detail }) {
    if (status === 401) return new Problem("unauthorized");
    if (status === 503) return new Problem("busy", detail);
    return new Problem(status === 408 || status >= 500 ? "server-lost" : "bad-input", detail);
  }
}
