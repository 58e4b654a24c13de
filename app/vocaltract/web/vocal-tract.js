/** The `<vocal-tract>` element: its attributes, methods and events. `viewer.js` has its state. */

import {
  ALIASES,
  ATTRIBUTES,
  CONNECTION,
  INPUT,
  propertyName,
  reflectAttributes,
  TARGET,
} from "./attributes.js";
import { Panel } from "./panel/panel.js";
import { attachHydratedHandler } from "./react.js";
import { Service } from "./service.js";
import { Viewer } from "./viewer.js";

/** @import * as Api from "./vocal-tract.js" */

export class VocalTract extends HTMLElement {
  static observedAttributes = [...ATTRIBUTES, ...ALIASES.keys(), "wording"];

  /** Itself, typed with the properties that `reflectAttributes` adds. */
  #self = /** @type {Api.VocalTract} */ (/** @type {unknown} */ (this));
  #viewer = new Viewer({
    service: new Service(this.#self),
    changed: () => this.#changed(),
    changedByNextPaint: () => this.#changedByNextPaint(),
    emit: (type, detail) => this.#emit(type, detail),
  });
  #panel = new Panel(this.#self, this.#viewer);
  /** @type {Api.Wording | null} */
  #wording = null;
  // All of them at first, so that the element loads once it is in a page.
  #changedAttributes = new Set(ATTRIBUTES);
  #renderDue = false;
  #paintDue = false;

  connectedCallback() {
    // A property that was set before this module loaded hides the accessor of the same name.
    for (const name of [...ATTRIBUTES.map(propertyName), "wording", "focus"]) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.clip) this.#viewer.player.load(this.clip, this.audio);
    queueMicrotask(() => this.#applyAttributes());
  }

  disconnectedCallback() {
    // A load that is cut short starts again if the element comes back.
    if (this.state === "loading") this.#changedAttributes.add("src");
    this.#viewer.cancel();
    // The player's address for a recording would keep it in memory for as long as the page lives.
    this.#viewer.player.load(null, null);
  }

  /** @type {(name: string, before: string | null, now: string | null) => void} */
  attributeChangedCallback(name, before, now) {
    if (before === now) return;
    if (name === "wording" || ALIASES.has(name)) {
      Reflect.set(this, propertyName(ALIASES.get(name) ?? name), now);
    } else {
      this.#changedAttributes.add(name);
      queueMicrotask(() => this.#applyAttributes());
    }
  }

  get state() {
    return this.#viewer.state;
  }

  get clip() {
    return this.#viewer.shown.clip;
  }

  get audio() {
    return this.#viewer.shown.audio;
  }

  get currentTime() {
    return this.#viewer.player.time;
  }

  set currentTime(time) {
    this.#viewer.player.seek(Number(time) || 0);
  }

  /** @returns {Api.Wording | null} */
  get wording() {
    return this.#wording;
  }

  /** @param {Api.Wording | string | null} wording */
  set wording(wording) {
    this.#wording = (typeof wording === "string" ? JSON.parse(wording || "null") : wording) ?? null;
    this.#panel.reword(this.#wording);
    this.#changed();
  }

  /** @param {Api.Input | null} [input] */
  load(input) {
    return this.#settled().load(input ?? null);
  }

  record() {
    return this.#settled().record(this.#self.maxSeconds);
  }

  goLive() {
    return this.#settled().goLive();
  }

  stop() {
    this.#viewer.stop();
  }

  retry() {
    return this.#viewer.retry();
  }

  /** @param {number} [until] */
  play(until) {
    this.#settled().player.play(until);
  }

  pause() {
    this.#viewer.player.pause();
  }

  step(frames = 1) {
    if (!this.clip) return;
    this.pause();
    const { frameRate, frames: count } = this.clip;
    const frame = Math.min(Math.round(this.currentTime * frameRate), count - 1);
    this.currentTime = Math.min(frame + frames, count - 1) / frameRate;
  }

  keepShape(keep = true) {
    this.#settled().keepShape(keep);
  }

  picture(size = 1200) {
    this.#render();
    return this.#panel.snapshot(size);
  }

  /** The viewer, once attributes set just before a call have had their effect, so that the call wins. */
  #settled() {
    this.#applyAttributes();
    return this.#viewer;
  }

  #applyAttributes() {
    if (!this.isConnected || !this.#changedAttributes.size) return;
    const [viewer, names] = [this.#viewer, this.#changedAttributes];
    const changed = (/** @type {string[]} */ group) => group.some((name) => names.has(name));
    this.#changedAttributes = new Set();
    viewer.player.loop = this.#self.loop;
    viewer.player.setSpeed(this.#self.speed);
    const [audio, text, phonemes] = this.#read(INPUT);
    const input = audio || text || phonemes ? { audio, text, phonemes } : null;
    const opening = { input, play: this.#self.autoplay };
    if (changed(CONNECTION)) viewer.reconnect(this.#aim(), opening);
    else if (changed(TARGET)) viewer.aimAt(this.#aim(), opening, { insist: names.has("src") });
    else if (changed(INPUT)) viewer.open(opening);
    else if (names.has("token") && viewer.problem?.code === "unauthorized") viewer.retry();
    this.#changed();
  }

  /** @param {string[]} attributes */
  #read(attributes) {
    return attributes.map((name) => this.getAttribute(name)?.trim() || null);
  }

  /** @returns {Api.Aim | null} */
  #aim() {
    const [audio, text, phonemes, choices, focus, accept, dialect] = this.#read(TARGET);
    return audio || text || phonemes || choices
      ? Object.freeze({ audio, text, phonemes, choices, focus, accept, dialect })
      : null;
  }

  #changed() {
    if (this.#renderDue) return;
    this.#renderDue = true;
    queueMicrotask(() => this.#render());
  }

  /** A slow device skips frames, and so does not fall behind the voice. */
  #changedByNextPaint() {
    if (this.#paintDue) return;
    this.#paintDue = true;
    requestAnimationFrame(() => {
      this.#paintDue = false;
      this.#changed();
    });
  }

  #render() {
    this.#applyAttributes();
    this.#renderDue = false;
    const frame = this.#panel.render();
    if (frame) this.#emit("vt-frame", frame);
    if (this.getAttribute("state") === this.state) return;
    this.setAttribute("state", this.state);
    this.#emit("vt-state", { state: this.state });
  }

  /** @type {(type: string, detail: object) => void} */
  #emit(type, detail) {
    attachHydratedHandler(this, type);
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

reflectAttributes(VocalTract.prototype);
if (!customElements.get("vocal-tract")) customElements.define("vocal-tract", VocalTract);
