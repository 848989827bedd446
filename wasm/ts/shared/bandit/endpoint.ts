// A bandit's routes on a server, as a client calls them.

import { LeveretError } from "../errors.js";
import type { BanditOptions } from "./options.js";

const TIMEOUT = 30_000;
/** A clock that is within this many milliseconds of the server's is left as it is. */
const TOLERATED_SKEW = 1000;

/** The settings that the server decides. */
export type ServerSettings = Required<Pick<BanditOptions, "window" | "defaultReward" | "rewards" | "holdout">>;

/** The answer to a batch of events. */
export interface Acknowledgement {
  time: number;
  settings: ServerSettings;
  /** The positions, among the batch's rewards and activations, of those whose decisions the server does not know. */
  unknown: number[];
}

export class Endpoint {
  /** Whether the server has taken the key for a page's. */
  isPage = false;
  /** That of the last answer, or 0 if none came. */
  status = 0;
  readonly #url: string;
  readonly #headers: Record<string, string>;
  readonly #clock: () => number;
  /** The milliseconds by which the server's clock is ahead. */
  #skew = 0;

  /** Without a `clock` it has one that never jumps, since a decision from the future would be refused. */
  constructor(url: string | URL, key: string | undefined, clock: (() => number) | undefined) {
    this.#url = String(url).replace(/\/$/, "");
    this.#headers = key === undefined ? {} : { authorization: `Bearer ${key}` };
    const start = Date.now() - performance.now();
    this.#clock = clock ?? (() => start + performance.now());
  }

  /** The time by the server's clock. */
  readonly now = (): number => this.#clock() + this.#skew;

  async send(batch: Uint8Array): Promise<Acknowledgement> {
    const sent = this.#clock();
    const answer = await this.#call<Acknowledgement>(
      "events",
      { method: "POST", body: batch as Uint8Array<ArrayBuffer>, headers: this.#headers },
      (response) => response.json(),
    );
    // The server read its clock at some moment between the call and the answer.
    const least = answer.time - this.#clock();
    if (this.#skew < least - TOLERATED_SKEW || this.#skew > answer.time - sent + TOLERATED_SKEW) this.#skew = least;
    return answer;
  }

  /** The server's model. Its file is empty if it is still the one with this `etag`. */
  fetchModel(etag = ""): Promise<{ file: Uint8Array; etag: string }> {
    return this.#call("model", { headers: { ...this.#headers, "if-none-match": etag } }, async (response) => {
      this.isPage = response.headers.get("leveret-key") === "page";
      return { file: new Uint8Array(await response.arrayBuffer()), etag: response.headers.get("etag") ?? "" };
    });
  }

  async #call<T>(route: string, request: RequestInit, read: (response: Response) => Promise<T>): Promise<T> {
    this.status = 0;
    try {
      const signal = AbortSignal.timeout(TIMEOUT);
      const response = await fetch(`${this.#url}/${route}`, { ...request, redirect: "manual", signal });
      this.status = response.status;
      if (response.ok || response.status === 304) return await read(response);
      const body = await response.json().catch(() => undefined);
      throw new Error(`${response.status}: ${body?.error?.message ?? "the answer is not Leveret's"}`);
    } catch (cause) {
      // Node gives the reason for a failed fetch only as its cause.
      const { message } = ((cause as Error).cause ?? cause) as Error;
      throw new LeveretError("unavailable", `${this.#url}: ${message || (cause as Error).message}`, { cause });
    }
  }
}
