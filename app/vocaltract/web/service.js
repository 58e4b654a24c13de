// @ts-nocheck
/** Requests to the vocaltract service. Whatever goes wrong is thrown as a Problem. */

import { readCompact } from "./clip.js";
import { Problem } from "./problem.js";

const RETRIES = 2;
const LONGEST_WAIT_SECONDS = 5;

const given = (fields) => Object.entries(fields).filter(([, value]) => value != null && value !== "");

/** A multipart body, without the fields that are empty. A file's name stays in the browser. */
export function form(fields) {
  const body = new FormData();
  for (const [name, value] of given(fields)) {
    if (value instanceof Blob) body.append(name, value, name);
    else body.append(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  return body;
}

/** A Blob as it is, or the file at an address. */
async function recording(source, signal) {
  if (!source || source instanceof Blob) return source;
  const response = await fetch(source, { signal }).catch(() => null);
  if (!response?.ok) throw new Problem("src-missing");
  return response.blob();
}

export class Service {
  #root;
  #settings;

  constructor(settings = {}) {
    const { server } = settings;
    this.#root = server
      ? new URL(server.replace(/\/*$/, "/"), document.baseURI)
      : new URL("..", import.meta.url);
    this.#settings = settings;
  }

  /** The shapes for `{audio, text, phonemes}`. With a target of the same form, audio is compared with it. */
  async shapes(input, target, signal) {
    const audio = await recording(input.audio, signal);
    const compared = audio && target;
    const { text, phonemes } = compared ? target : input;
    const { dialect, strictness } = this.#settings;
    const judging = compared && { target_audio: await recording(target.audio, signal), strictness };
    const response = await this.request(compared ? "compare" : "invert", {
      query: {
        format: "compact",
        outlines: true,
        model: audio ? this.#settings.audioModel : this.#settings.phonemeModel,
      },
      body: form({ audio, text, phonemes, dialect, ...judging }),
      signal,
    });
    const buffer = await response.arrayBuffer().catch(() => Promise.reject(new Problem("server-lost")));
    return { ...readCompact(buffer), audio };
  }

  /** A POST if there is a body. */
  async request(route, { query = {}, body, signal } = {}, retries = RETRIES) {
    const { token } = this.#settings;
    const response = await fetch(this.#address(route, query), {
      method: body ? "POST" : "GET",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body,
      signal,
    }).catch(async () => Promise.reject(await this.#whyUnreachable(signal)));
    if (response.ok) return response;
    if (response.status === 503 && retries) {
      const seconds = Math.min(Number(response.headers.get("Retry-After")) || 1, LONGEST_WAIT_SECONDS);
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
      return this.request(route, { query, body, signal }, retries - 1);
    }
    const problem = await response.json().catch(() => null);
    if (problem?.detail) throw Problem.fromService(problem);
    // A proxy answered in the service's place.
    throw response.status === 413
      ? new Problem("bad-input", "The file is too large.")
      : new Problem("server-lost");
  }

  streamAddress(sampleRate) {
    const { token, liveModel } = this.#settings;
    const query = { sample_rate: sampleRate, outlines: true, model: liveModel, token };
    return this.#address("stream", query).replace(/^http/, "ws");
  }

  #address(route, query) {
    const address = new URL(route, this.#root);
    address.search = new URLSearchParams(given(query));
    return address.href;
  }

  /** A browser reports a refused origin as it does a dead server, but `/web/` answers every origin. */
  async #whyUnreachable(signal) {
    const answers = (route) =>
      fetch(new URL(route, this.#root), { cache: "no-store", signal }).then(
        ({ ok }) => ok,
        () => false,
      );
    const refused = !(await answers("health/live")) && (await answers("web/problem.js"));
    return new Problem(refused ? "origin-refused" : "server-lost");
  }
}
