// @ts-nocheck
/** The playhead. Where there is sound, the sound is the clock, so that the picture cannot drift from it. */

export class Player {
  time = 0;
  playing = false;
  loop = false;
  /** Whether there is a sound that this browser cannot play. */
  soundless = false;
  #speed = 1;
  #duration = 0;
  #until = Infinity;
  #audio = null;
  #tick = 0;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  load(duration, sound) {
    this.pause();
    if (this.#audio) URL.revokeObjectURL(this.#audio.src);
    const audio = sound ? new Audio(URL.createObjectURL(sound)) : null;
    audio?.addEventListener("error", () => audio === this.#audio && this.#dropSound());
    // The system's media keys and an unplugged headset pause the sound without asking.
    audio?.addEventListener(
      "pause",
      () => audio === this.#audio && audio.paused && !audio.ended && !audio.error && this.pause(),
    );
    [this.#audio, this.#duration, this.time, this.soundless] = [audio, duration, 0, false];
  }

  setSpeed(speed) {
    this.#speed = speed;
    if (this.#audio) this.#audio.playbackRate = speed;
  }

  play(until = Infinity) {
    if (!this.#duration) return;
    cancelAnimationFrame(this.#tick);
    this.#until = until;
    this.playing = true;
    this.#startAt(this.time < Math.min(until, this.#duration) ? this.time : 0);
    this.#advance(performance.now());
  }

  pause() {
    if (!this.playing) return;
    this.playing = false;
    cancelAnimationFrame(this.#tick);
    this.#audio?.pause();
    this.#onChange();
  }

  seek(time) {
    this.time = Math.max(0, Math.min(time, this.#duration));
    if (this.playing) this.#startAt(this.time);
    this.#onChange();
  }

  #startAt(time) {
    this.time = time;
    if (!this.#audio) return;
    this.#audio.currentTime = time;
    this.#audio.playbackRate = this.#speed;
    // A browser may refuse sound that no click asked for. The play button then starts it.
    this.#audio.play().catch(({ name }) => name === "NotAllowedError" && this.pause());
  }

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

  /** The service reads more formats than a browser plays. */
  #dropSound() {
    URL.revokeObjectURL(this.#audio.src);
    this.#audio = null;
    this.soundless = true;
    this.#onChange();
  }
}
