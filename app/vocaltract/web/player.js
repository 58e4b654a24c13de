/** The playhead. Where there is sound, the sound is the clock, so that the picture cannot drift from it. */

/** @import { Clip } from "./clip.js" */

export class Player {
  time = 0;
  playing = false;
  loop = false;
  /** Whether there is a sound that this browser cannot play. */
  soundless = false;
  #speed = 1;
  #duration = 0;
  #until = Infinity;
  #lastFrame = 0;
  /** @type {HTMLAudioElement | null} */
  #audio = null;
  #tick = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {Clip | null} clip
   * @param {Blob | null} sound
   */
  load(clip, sound) {
    this.pause();
    if (this.#audio) URL.revokeObjectURL(this.#audio.src);
    const audio = sound ? new Audio(URL.createObjectURL(sound)) : null;
    audio?.addEventListener("error", () => audio === this.#audio && this.#dropSound(audio));
    // The system's media keys and an unplugged headset pause the sound without asking.
    audio?.addEventListener(
      "pause",
      () => audio === this.#audio && audio.paused && !audio.ended && !audio.error && this.pause(),
    );
    [this.#audio, this.#duration, this.time, this.soundless] = [audio, clip?.duration ?? 0, 0, false];
    this.#lastFrame = clip ? (clip.frames - 1) / clip.frameRate : 0;
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#speed = speed;
    if (this.#audio) this.#audio.playbackRate = speed;
  }

  play(until = Infinity) {
    if (!this.#duration) return;
    cancelAnimationFrame(this.#tick);
    this.#until = until;
    this.playing = true;
    this.#startAt(this.time < Math.min(until, this.#lastFrame) ? this.time : 0);
    this.#advance(performance.now());
  }

  pause() {
    if (!this.playing) return;
    this.playing = false;
    cancelAnimationFrame(this.#tick);
    this.#audio?.pause();
    this.#onChange();
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.max(0, Math.min(time, this.#duration));
    if (this.playing) this.#startAt(this.time);
    this.#onChange();
  }

  /** @param {number} time */
  #startAt(time) {
    this.time = time;
    if (!this.#audio) return;
    this.#audio.currentTime = time;
    this.#audio.playbackRate = this.#speed;
    // A browser may refuse sound that no click asked for. The play button then starts it.
    this.#audio.play().catch(({ name }) => name === "NotAllowedError" && this.pause());
  }

  /** @param {number} before */
  #advance(before) {
    const now = performance.now();
    const end = Math.min(this.#until, this.#duration);
    const time = this.#audio?.currentTime ?? this.time + ((now - before) / 1000) * this.#speed;
    this.time = Math.min(this.#audio?.ended ? end : time, end);
    if (this.time === end) {
      if (!this.loop || end < this.#duration) return this.pause();
      this.#startAt(0);
    }
    this.#tick = requestAnimationFrame(() => this.#advance(now));
    this.#onChange();
  }

  /**
   * The service reads more formats than a browser plays.
   * @param {HTMLAudioElement} audio
   */
  #dropSound(audio) {
    URL.revokeObjectURL(audio.src);
    this.#audio = null;
    this.soundless = true;
    this.#onChange();
  }
}
