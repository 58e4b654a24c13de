/** Requests to the vocaltract service. Whatever goes wrong is thrown as a Problem. */

import { readCompact } from "./clip.js";
import { Patience } from "./patience.js";
import { Problem } from "./problem.js";

/** @import { Aim, Input, VocalTractProperties } from "./vocal-tract.js" */
/** @typedef {ReturnType<typeof readCompact> & {audio: Blob | null}} Reply */
/** @typedef {Input & Partial<Omit<Aim, keyof Input>>} Fields */

const RETRIES = 2;
const LONGEST_WAIT_SECONDS = 5;

/** @type {(fields: Record<string, any>) => [string, any][]} */
const given = (fields) => Object.entries(fields).filter(([, value]) => value != null && value !== "");

/**
 * A multipart body, without the fields that are empty. A file's name stays in the browser.
 * @param {Record<string, unknown>} fields
 */
export function form(fields) {
  const body = new FormData();
  for (const [name, value] of given(fields)) {
    if (value instanceof Blob) body.append(name, value, name);
    else body.append(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  return body;
}

export class Service {
  #settings;
  #patience = new Patience();

  /** @param {Partial<VocalTractProperties>} settings read afresh for each request */
  constructor(settings = {}) {
    this.#settings = settings;
  }

  /** A token that was fetched or pasted often ends in a line break. */
  get token() {
    return this.#settings.token?.trim() || null;
  }

  /**
   * The shapes for an input. With a target, its audio is compared with that.
   * @param {Input} input
   * @param {Fields | null} [target]
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply>}
   */
  async shapes(input, target, signal) {
    const { dialect, strictness, audioModel, phonemeModel } = this.#settings;
    const audio = await this.#recording(input.audio, signal);
    const judging = audio &&
      target && { ...target, audio, target_audio: await this.#recording(target.audio, signal), strictness };
    const response = await this.request(judging ? "compare" : "invert", {
      query: { format: "compact", outlines: true, model: audio ? audioModel : phonemeModel },
      body: form(judging || { audio, text: input.text, phonemes: input.phonemes, dialect }),
      signal,
    }).catch((problem) => Promise.reject(Object.assign(problem, { ofRecording: Boolean(audio) })));
    return { ...readCompact(await response.arrayBuffer()), audio };
  }

  /**
   * A POST if there is a body.
   * @param {string} route
   * @param {{query?: Record<string, unknown>, body?: FormData, signal?: AbortSignal, seconds?: number}} [options]
   * @returns {Promise<Response>}
   */
  async request(route, options = {}, retries = RETRIES) {
    const [{ query = {}, body, signal, seconds }, { token }] = [options, this];
    // No header can hold it, and the browser would report that as a dead server.
    if (token && /[^ -~]/.test(token)) throw new Problem("unauthorized");
    const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
    const response = await this.#patience
      .fetch(this.#address(route, query), { method: body ? "POST" : "GET", headers, body, signal, seconds })
      .catch(async (error) => {
        throw error instanceof Problem ? error : await this.#whyUnreachable(signal);
      });
    if (response.ok) return response;
    // The refusal was of a token that has been replaced since.
    if (response.status === 401 && token !== this.token) return this.request(route, options, retries);
    if (response.status === 503 && retries) {
      const wait = Math.min(Number(response.headers.get("Retry-After")) || 1, LONGEST_WAIT_SECONDS);
      await new Promise((resolve) => setTimeout(resolve, wait * 1000));
      return this.request(route, options, retries - 1);
    }
    const problem = await response.json().catch(() => null);
    if (problem?.detail) throw Problem.fromService(problem);
    // A proxy answered in the service's place.
    throw response.status === 413
      ? new Problem("bad-input", "The file is too large.", 413)
      : new Problem("server-lost");
  }

  /** @type {(sampleRate: number, target: string | null) => string} */
  streamAddress(sampleRate, target) {
    const query = { sample_rate: sampleRate, outlines: true, model: this.#settings.liveModel, target };
    return this.#address("stream", { ...query, token: this.token }).replace(/^http/, "ws");
  }

  /** @type {(route: string, query?: Record<string, unknown>) => string} */
  #address(route, query = {}) {
    const { server } = this.#settings;
    const root = server
      ? new URL(server.replace(/\/*$/, "/"), document.baseURI)
      : new URL("..", import.meta.url);
    const address = new URL(route, root);
    address.search = String(new URLSearchParams(given(query)));
    return address.href;
  }

  /**
   * A Blob as it is, or the file at an address.
   * @param {Input["audio"]} source
   * @param {AbortSignal} [signal]
   */
  async #recording(source, signal) {
    if (!source) return null;
    if (source instanceof Blob) return source;
    const response = await this.#patience.fetch(source, { signal }).catch(() => null);
    if (!response?.ok) throw new Problem("src-missing");
    return response.blob();
  }

  /**
   * A browser reports a refused origin as it does a dead server, but `/web/` answers every origin.
   * @param {AbortSignal} [signal]
   */
  async #whyUnreachable(signal) {
    /** @param {string} route */
    const answers = (route) =>
      this.#patience.fetch(this.#address(route), { cache: "no-store", signal }).then(
        ({ ok }) => ok,
        () => false,
      );
    const refused = !(await answers("health/live")) && (await answers("web/problem.js"));
    return new Problem(refused ? "origin-refused" : "server-lost");
  }
}
