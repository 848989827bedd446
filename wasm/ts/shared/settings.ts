import { typeName, wrongType } from "./errors.js";
import type { Options } from "./options.js";
import type { Classification, Prediction, Ranked } from "./results.js";

/** What a learner with these flags or options predicts. Where they are not literals, any {@link Prediction}. */
export type PredictionOf<S> = S extends string ? OfFlags<S> : OfOptions<S>;

type With<Flag extends string> = `${string}--${Flag}${string}`;

type OfFlags<S extends string> =
  Record<never, never> extends Record<S, true>
    ? Prediction
    : S extends With<"ccb_explore_adf" | "slates">
      ? Ranked[][]
      : S extends With<"oaa" | "cbify">
        ? Classification
        : S extends With<"cb" | "auto">
          ? Ranked[]
          : number;

type Count = number | bigint;
type BanditKey = "auto" | "cb_explore_adf" | "cb_adf" | "cb_explore" | "cb";
type OtherKey = "ccb_explore_adf" | "slates" | "oaa" | "cbify";

type OfOptions<S> = S extends { ccb_explore_adf: true } | { slates: true }
  ? Ranked[][]
  : S extends { oaa: Count } | { cbify: Count }
    ? Classification
    : [keyof S & (BanditKey | OtherKey)] extends [never]
      ? number
      : S extends { auto: true } | { cb_explore_adf: true } | { cb_adf: true } | { cb_explore: Count } | { cb: Count }
        ? Ranked[]
        : Prediction;

/** Refuses unknown keys, which TypeScript would let pass in an inferred type. */
export type Exactly<S> = S & (S extends string ? unknown : Record<Exclude<keyof S, keyof Options>, never>);

/** Flags or typed options, as `Settings` in src/js/settings.rs takes them. */
export interface Settings {
  flags: string;
  options: NamedValue[];
}

/** One option, with its value as a command line would spell it. */
export interface NamedValue {
  name: string;
  value: string;
}

/** Copies settings into the form that the engine takes. The engine checks their meaning. */
export function readSettings(settings: string | object): Settings {
  if (typeof settings === "string") return { flags: settings, options: [] };
  if (typeName(settings) !== "Object") throw wrongType("flags or options", settings, "invalid_options");
  const options: NamedValue[] = [];
  for (const [name, value] of Object.entries(settings)) {
    for (const item of [value].flat()) {
      if (item === undefined || item === false) continue;
      options.push({ name, value: item === true ? "" : String(item) });
    }
  }
  return { flags: "", options };
}
