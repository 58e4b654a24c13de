/** Everything that answers the speaker. Only this part changes its height, so the controls above it stay put. */

import { bestMoment } from "../clip.js";
import { html, setText } from "../dom.js";
import { button, icon } from "./icons.js";
import { Nearness } from "./signs.js";
import { Word } from "./word.js";
import { problemDescription, stateDescription, targetName, wasJudged } from "./wording.js";

/** @import { Viewer } from "../viewer.js" */
/** @import { Comparison, Saying } from "../vocal-tract.js" */
/** @import { Say } from "./wording.js" */

export class Feedback {
  #word = new Word((sound) =>
    this.#moveTo(bestMoment({ symbol: sound.heard ?? "", start: sound.start, end: sound.end })),
  );
  #nearness = new Nearness();
  #meter = html("meter");
  #status = html("span", { role: "status" });
  #trials = html("div", { class: "trials", "data-control": "sounds" });
  #nextTarget = button(() => this.#leave(() => this.#viewer.open()), { class: "next" });
  #advice = html("p");
  #causeLabel = html("summary");
  #cause = html("p");
  #details = html("details", {}, this.#causeLabel, this.#cause);
  #retry = button(() => this.#leave(async () => (await this.#viewer.retry()) && this.#viewer.player.play()));
  #problem = html(
    "div",
    { class: "problem", part: "problem" },
    html("div", { role: "alert" }, this.#advice, this.#details),
    this.#retry,
  );
  element = html(
    "div",
    { class: "feedback" },
    this.#problem,
    this.#word.letters,
    this.#nearness.element,
    html("p", { class: "status", part: "status", "data-control": "status" }, this.#meter, this.#status),
    this.#trials,
    this.#word.advice,
    html("div", { "data-control": "sounds" }, this.#nextTarget),
  );
  /** @type {Comparison | null} */
  #comparison = null;
  /** @type {Saying | null} The trial that is marked. */
  #saying = null;
  /** @type {Say | null} */
  #say = null;
  #viewer;
  #refocus;

  /**
   * @param {Viewer} viewer
   * @param {() => void} refocus moves the keyboard off a button that is about to vanish
   */
  constructor(viewer, refocus) {
    this.#viewer = viewer;
    this.#refocus = refocus;
  }

  /** @param {Say} say */
  render(say) {
    const { state, shown, shownTarget, target, player, loudness, nearness } = this.#viewer;
    const [listening, idle] = [
      state === "recording" || state === "live",
      ["ready", "playing", "error"].includes(state),
    ];
    // A page that got shorter would scroll, and take Stop from under the finger.
    if (idle) this.element.style.minHeight = "";
    else this.element.style.minHeight ||= `${this.element.offsetHeight}px`;

    const comparison = state === "loading" ? null : shown.comparison;
    if (comparison !== this.#comparison) this.#saying = comparison?.trials.at(-1) ?? comparison;
    if (comparison !== this.#comparison || say !== this.#say) this.#listTrials(say, comparison);
    [this.#comparison, this.#say] = [comparison, say];
    this.#trials.querySelectorAll("button").forEach((element, index) => {
      element.ariaPressed = String(comparison?.trials[index] === this.#saying);
    });
    const { aim, spelling = null } = shownTarget ?? {};
    this.#word.render(say, {
      judged: wasJudged(this.#saying) ? this.#saying : null,
      spelling,
      name: aim && (aim.text || aim.phonemes || aim.choices) ? targetName(say, aim) : "",
      time: player.time,
    });
    this.#nearness.render(say, state === "live" ? shownTarget : null, nearness);
    Object.assign(this.#meter, { hidden: !listening, value: loudness, ariaLabel: say("level") });
    setText(this.#status, stateDescription(say, this.#viewer, this.#saying));
    this.#nextTarget.hidden = !idle || !target || target === shownTarget;
    setText(this.#nextTarget, target ? say("nextTarget", { target: targetName(say, target.aim) }) : "");
    this.#renderProblem(say);
  }

  /** @type {(say: Say, comparison: Comparison | null) => void} */
  #listTrials(say, comparison) {
    if (!comparison || comparison.trials.length < 2) return this.#trials.replaceChildren();
    const { trials: count, trials_right: right, percent_trials_right: percent } = comparison.summary;
    const buttons = comparison.trials.map((trial, index) => {
      const verdict = say(trial.verdict);
      const pick = () => {
        this.#saying = trial;
        this.#moveTo(trial.start);
        this.#viewer.player.play(trial.end);
      };
      const element = button(pick, {
        class: trial.verdict,
        "aria-label": say("trial", { number: index + 1, verdict }),
      });
      element.append(icon(trial.verdict));
      return element;
    });
    const total = say("trials", { right, count, percent: Math.round(percent ?? 0) });
    this.#trials.replaceChildren(...buttons, html("p", {}, total));
  }

  /** @param {Say} say */
  #renderProblem(say) {
    const { problem } = this.#viewer;
    this.#problem.classList.toggle("unseen", !problem);
    setText(this.#advice, problem ? problemDescription(say, problem) : "");
    this.#details.hidden = !problem;
    setText(this.#causeLabel, problem ? say("cause") : "");
    setText(this.#cause, problem?.message ?? "");
    this.#retry.hidden = !problem || problem.code === "bad-input";
    setText(this.#retry, say("tryAgain"));
  }

  /** @param {number} time */
  #moveTo(time) {
    this.#viewer.player.pause();
    this.#viewer.player.seek(time);
  }

  /** @param {() => unknown} action */
  #leave(action) {
    this.#refocus();
    action();
  }
}
