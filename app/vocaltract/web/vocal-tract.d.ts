/** Millimetres. The face is to the left: x grows toward the back of the head, y upward. */
export type Line = [x: number, y: number][];

/** Times are seconds. Silence is `sil`, and unknown speech is `?`. */
export interface Phone {
  symbol: string;
  start: number;
  end: number;
}

/** A recording, words or phonemes. With `audio`, the words or phonemes are aligned to it. */
export interface Input {
  /** A file, or its address. */
  audio?: Blob | string | null;
  text?: string | null;
  /** IPA, ARPAbet or SAMPA. */
  phonemes?: string | string[] | Phone[] | null;
}

export interface Shape {
  model: string;
  time: number;
  phone: string | null;
  contours: Record<string, Line>;
  outlines: Record<string, Line>;
  fixed: Record<string, Line>;
  /** Lines closer than this touch. */
  touching: number;
  voicing: number | null;
  confidence: number | null;
}

/** A stretch in which the text and the sound do not belong together. */
export interface Mismatch {
  kind: "not_said" | "not_in_text" | "other_words";
  text: string;
  /** How many words of the text come before it. */
  word: number;
  start: number;
  end: number;
}

export interface Clip {
  readonly model: string;
  readonly source: "audio" | "phonemes";
  readonly frameRate: number;
  readonly frames: number;
  readonly duration: number;
  readonly phones: Phone[];
  /** Millimetres per frame. */
  readonly tractVariables: Record<string, number[]>;
  readonly voicing: number[] | null;
  readonly confidence: number[] | null;
  /** Words that the dictionary lacks, and how they were read. */
  readonly guessed: { text: string; phonemes: string[] }[];
  readonly mismatches: Mismatch[];
  shapeAt(time: number): Shape;
}

/** One sound of a target, with its times in the attempt. */
export interface Sound extends Phone {
  heard: string | null;
  verdict: "right" | "wrong" | "unsure";
  score: number;
  error: "substitution" | "distortion" | "omission" | null;
  /** Each tract variable in millimetres, attempt minus target. */
  differences: Record<string, number>;
  cue: string | null;
  process: string | null;
  /** Its index in `words`. */
  word: number;
  letters: string;
  /** Of its letters in the word's text, in code points. */
  span: [start: number, end: number];
  position: "initial" | "medial" | "final";
  in_focus: boolean;
}

/** A sound that the target lacks. */
export interface Extra {
  heard: string;
  start: number;
  end: number;
  word: number;
  /** How many of `sounds` come before it. */
  after: number;
  process: string | null;
  cue: string;
}

export type Verdict = Sound["verdict"] | "no_speech" | "other_words";

/** One saying of the whole target. */
export interface Saying {
  verdict: Verdict;
  words: { text: string; start: number; end: number; verdict: Sound["verdict"] }[];
  sounds: Sound[];
  extra: Extra[];
}

export interface Tally {
  right: number;
  wrong: number;
  unsure: number;
  percent_correct: number | null;
}

export interface SoundSummary extends Tally {
  symbol: string;
  position: Sound["position"];
  heard: Record<string, number>;
  processes: Record<string, number>;
  words_wrong: string[];
}

/** The reply of `/compare`, without its shapes. The fields of a saying are those of the last trial. */
export interface Comparison extends Saying {
  trials: (Saying & { start: number; end: number })[];
  summary: {
    trials: number;
    trials_right: number;
    percent_trials_right: number | null;
    percent_consonants_correct: number | null;
    consonants: Tally;
    processes: Record<string, number>;
    by_sound: SoundSummary[];
  };
  chosen?: { text: string; probability: number };
  choices?: { text: string; probability: number }[];
}

/** What an attempt is judged against: the target attributes, as they were when it began. */
export interface Aim {
  text: string | null;
  phonemes: string | null;
  /** From `target-src`. */
  audio: string | null;
  choices: string | null;
  focus: string | null;
  accept: string | null;
  dialect: string | null;
}

/** Replacements for the words in `panel/english.js`. A text may hold its values as `{name}`. */
export type Wording = Record<string, string | ((values: any) => string)>;

/** What the picture shows now. */
export interface Frame {
  time: number;
  phone: string | null;
  contours: Record<string, Line>;
  contacts: ("Lips together" | "Lip on teeth" | "Tongue on teeth" | "Tongue tip up" | "Tongue on roof")[];
  voiced: boolean | null;
  nasal: boolean;
  unsure: boolean;
  /** In the live view, from 0 to 1: how near the voice is to the target's sound. Null in silence. */
  nearness: number | null;
}

export type State = "loading" | "ready" | "playing" | "asking" | "recording" | "live" | "error";

export type ErrorCode =
  | "bad-input"
  | "busy"
  | "server-lost"
  | "origin-refused"
  | "unauthorized"
  | "src-missing"
  | "insecure-page"
  | "microphone-refused"
  | "microphone-missing"
  | "microphone-lost"
  | "microphone-silent"
  | "unexpected";

export interface VocalTractEvents {
  /** `clip` is null when the mouth goes back to rest. The others come from a comparison. */
  "vt-load": CustomEvent<{
    clip: Clip | null;
    target: Clip | null;
    sounds: Sound[] | null;
    verdict: Verdict | null;
    comparison: Comparison | null;
    madeFor: Aim | null;
  }>;
  "vt-frame": CustomEvent<Frame>;
  "vt-state": CustomEvent<{ state: State }>;
  "vt-recording": CustomEvent<{ audio: Blob; madeFor: Aim | null }>;
  "vt-error": CustomEvent<{ code: ErrorCode; message: string }>;
}

/** Each reflects the attribute of the same name, written with hyphens. */
export interface VocalTractProperties {
  server: string | null;
  token: string | null;
  src: string | null;
  text: string | null;
  phonemes: string | null;
  target: string | null;
  targetPhonemes: string | null;
  targetSrc: string | null;
  choices: string | null;
  /** The `focus` attribute. `focus()` is every element's method. */
  targetFocus: string | null;
  accept: string | null;
  audioModel: string | null;
  phonemeModel: string | null;
  liveModel: string | null;
  dialect: "en-US" | "en-GB" | null;
  strictness: "lenient" | "normal" | "strict" | null;
  controls: string | null;
  autoplay: boolean;
  loop: boolean;
  mirror: boolean;
  closeup: boolean;
  speed: number;
  maxSeconds: number;
  /** An object, or its JSON. It is not reflected. */
  wording: Wording | string | null;
}

export interface VocalTract extends VocalTractProperties {}

/** `load`, `record`, `goLive` and `retry` never reject: a failure is shown, and sent as `vt-error`. */
export class VocalTract extends HTMLElement {
  readonly state: State;
  readonly clip: Clip | null;
  /** The recording on show. */
  readonly audio: Blob | null;
  currentTime: number;

  /** Null if it failed, or if something else was started first. No input gives the mouth at rest. */
  load(input?: Input | null): Promise<Clip | null>;
  /** Records until `stop()` or `maxSeconds`, and then loads the recording. */
  record(): Promise<Clip | null>;
  /** Settles when the live view ends. */
  goLive(): Promise<void>;
  stop(): void;
  retry(): Promise<Clip | null>;
  /** Plays to the end, or to `until` seconds. */
  play(until?: number): void;
  pause(): void;
  step(frames?: number): void;
  /** Keeps the present shape over the picture as a target, or lets it go. */
  keepShape(keep?: boolean): void;
  /** A square PNG, `size` pixels wide. */
  picture(size?: number): Promise<Blob>;
}

declare global {
  interface HTMLElementTagNameMap {
    "vocal-tract": VocalTract;
  }
  // The events bubble, so any element or the document may listen.
  interface GlobalEventHandlersEventMap extends VocalTractEvents {}
}
