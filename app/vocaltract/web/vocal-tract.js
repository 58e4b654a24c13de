// @ts-nocheck
/** The `<vocal-tract>` element: its attributes, methods and events. */

import { Panel } from "./panel/panel.js";
import { Service } from "./service.js";
import { Viewer } from "./viewer.js";

const INPUT = ["src", "text", "phonemes"];
const TARGET = ["target-src", "target", "target-phonemes"];
const CONNECTION = ["server", "audio-model", "phoneme-model", "live-model", "dialect"];
const STRINGS = [...INPUT, ...TARGET, ...CONNECTION, "token", "controls", "strictness"];
const FLAGS = ["autoplay", "loop", "mirror", "closeup"];
const NUMBERS = {
  speed: { initial: 1, least: 0.125, most: 2 },
  "max-seconds": { initial: 30, least: 0.5, most: Infinity },
};
const ATTRIBUTES = [...STRINGS, ...FLAGS, ...Object.keys(NUMBERS)];

const propertyName = (attribute) => attribute.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

export class VocalTract extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  #viewer = new Viewer({
    service: () => new Service(this),
    changed: () => this.#changed(),
    emit: (type, detail) => this.#emit(type, detail),
  });
  #panel = new Panel(this, this.#viewer);
  // All of them at first, so that the element loads once it is in a page.
  #changedAttributes = new Set(ATTRIBUTES);
  #renderDue = false;

  connectedCallback() {
    // A property that was set before this module loaded hides the accessor of the same name.
    for (const name of ATTRIBUTES.map(propertyName).filter((name) => Object.hasOwn(this, name))) {
      const value = this[name];
      delete this[name];
      this[name] = value;
    }
    if (this.clip) this.#viewer.player.load(this.clip.duration, this.audio);
    queueMicrotask(() => this.#applyAttributes());
  }

  disconnectedCallback() {
    // A load that is cut short starts again if the element comes back.
    if (this.state === "loading") this.#changedAttributes.add("src");
    this.#viewer.cancel();
    // The player's address for a recording would keep it in memory for as long as the page lives.
    this.#viewer.player.load(0, null);
  }

  attributeChangedCallback(name, before, now) {
    if (before === now) return;
    this.#changedAttributes.add(name);
    queueMicrotask(() => this.#applyAttributes());
  }

  get state() {
    return this.#viewer.state;
  }

  get clip() {
    return this.#viewer.loaded.clip;
  }

  get audio() {
    return this.#viewer.loaded.audio ?? null;
  }

  get currentTime() {
    return this.#viewer.player.time;
  }

  set currentTime(time) {
    this.#viewer.player.seek(Number(time) || 0);
  }

  load(input) {
    return this.#settled().load(input);
  }

  record() {
    return this.#settled().record(this.maxSeconds);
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
    this.#viewer.kept = keep ? this.#viewer.shape : null;
    this.#changed();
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
    const changed = (...groups) => groups.flat().some((name) => names.has(name));
    this.#changedAttributes = new Set();
    viewer.player.loop = this.loop;
    viewer.player.setSpeed(this.speed);
    if (changed(TARGET, CONNECTION)) viewer.setTarget(this.#input(TARGET));
    // An earlier attempt is never judged against a new target, but the microphone stays open for one.
    if (changed(INPUT, CONNECTION) || (changed(TARGET) && !viewer.listening)) {
      viewer.load(this.#input(INPUT)).then((clip) => clip && this.autoplay && this.play());
    } else if (changed("token") && viewer.problem?.code === "unauthorized") {
      viewer.retry().then((clip) => clip && this.autoplay && this.play());
    }
    this.#changed();
  }

  #input(attributes) {
    const [audio, text, phonemes] = attributes.map((name) => this.getAttribute(name)?.trim() || null);
    return audio || text || phonemes ? { audio, text, phonemes } : null;
  }

  #changed() {
    if (this.#renderDue) return;
    this.#renderDue = true;
    queueMicrotask(() => this.#render());
  }

  #render() {
    this.#renderDue = false;
    const frame = this.#panel.render();
    if (frame) this.#emit("vt-frame", frame);
    if (this.getAttribute("state") !== this.state) {
      this.setAttribute("state", this.state);
      this.#emit("vt-state", { state: this.state });
    }
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  static {
    for (const name of ATTRIBUTES) {
      Object.defineProperty(this.prototype, propertyName(name), {
        get() {
          if (FLAGS.includes(name)) return this.hasAttribute(name);
          if (STRINGS.includes(name)) return this.getAttribute(name);
          const { initial, least, most } = NUMBERS[name];
          return Math.max(least, Math.min(Number(this.getAttribute(name)) || initial, most));
        },
        set(value) {
          if (FLAGS.includes(name)) this.toggleAttribute(name, Boolean(value) || value === "");
          else if (value == null) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }
}

if (!customElements.get("vocal-tract")) customElements.define("vocal-tract", VocalTract);
