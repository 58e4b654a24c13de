/** A target, and what can be shown of it before anything is said. */

import { bestMoment, SILENCE } from "./clip.js";
import { wavFile } from "./tape.js";

/** @import { Service } from "./service.js" */
/** @import { Aim, Comparison, Shape } from "./vocal-tract.js" */

const SAMPLE_RATE = 8000;

export class Target {
  /** @type {string | null} The sound to hold: the first one in focus. */
  sound = null;
  /** @type {Shape | null} Of that sound. */
  shape = null;
  /** @type {Comparison | null} With a focus: the target's letters, and which of them are in it. */
  spelling = null;
  /** @type {Blob | null} A model recording's address may be gone by the time an attempt ends. */
  #recording = null;
  /** @type {Promise<void> | null} */
  #preparing = null;

  /** @param {Aim} aim */
  constructor(aim) {
    this.aim = aim;
  }

  get fields() {
    return { ...this.aim, audio: this.#recording ?? this.aim.audio };
  }

  /** @param {Service} service */
  async prepare(service) {
    if (this.shape || this.aim.choices) return;
    this.#preparing ??= this.#fetch(service).finally(() => (this.#preparing = null));
    await this.#preparing;
  }

  /** @param {Service} service */
  async #fetch(service) {
    const { clip, audio } = await service.shapes(this.fields);
    this.#recording = audio;
    if (this.aim.focus || this.aim.accept) {
      // Only the service can read those, such as a focus of "sh". It lists a target's sounds even for silence.
      const silence = wavFile([new Int16Array(Math.ceil(clip.duration * SAMPLE_RATE))], SAMPLE_RATE);
      this.spelling = (await service.shapes({ audio: silence }, this.fields)).comparison;
    }
    const focused = this.spelling?.sounds.find((sound) => sound.in_focus)?.symbol;
    const sounds = clip.phones.filter(({ symbol }) => symbol !== SILENCE);
    const phone = sounds.find(({ symbol }) => symbol === focused) ?? sounds.at(0);
    this.sound = focused ?? phone?.symbol ?? null;
    this.shape = clip.shapeAt(phone ? bestMoment(phone) : clip.duration / 2);
  }
}
