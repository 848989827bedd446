// When a connected bandit sends its events to the server, and fetches a new model.

import type { InstanceGuard } from "../guard.js";
import type { Endpoint } from "./endpoint.js";
import type { BanditHandle, BanditSetup } from "./handle.js";

/** How many milliseconds events gather, and the longest pause after failures. */
const PAUSE = 100;
const MAX_PAUSE = 3000;

export interface ClientParts {
  endpoint: Endpoint;
  /** It outlasts the bandit, so that the last events can be sent once that is disposed of. */
  instance: InstanceGuard<BanditHandle>;
  setup: BanditSetup;
  /** Puts a model of the server's in place. */
  takeModel: (file: Uint8Array) => void;
  /** That of the model in place. */
  etag: string;
  /** The milliseconds between two models. */
  refresh: number;
}

export class Client {
  readonly #parts: ClientParts;
  #running: Promise<unknown> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Whether an exchange that will take the newest events is due soon. */
  #isSendDue = false;
  #isClosed = false;
  #pause = PAUSE;
  #refreshed = performance.now();
  /** Why the last exchange failed, if it did. */
  #failure: Error | undefined;

  constructor(parts: ClientParts) {
    this.#parts = parts;
    this.#wait();
  }

  /** Whether it sends its events, which it does with the full key. */
  get uploads(): boolean {
    return !this.#parts.endpoint.isPage;
  }

  /** Notes that there are new events. Unless the server is away, they keep the program alive until they are sent. */
  scheduleSend(): void {
    if (this.#isSendDue || !this.uploads) return;
    this.#isSendDue = true;
    this.#wait(!this.#failure);
  }

  /** Sends all events so far, and takes the server's model. */
  sync(): Promise<void> {
    return this.#enqueue(true);
  }

  warnings(): string[] {
    const consequence = "the bandit chooses with its last model, and its events wait";
    return this.#failure ? [`the server cannot be used, so ${consequence}: ${this.#failure.message}`] : [];
  }

  /** Stops for good, after one last try to send what waits. */
  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    if (this.#hasEvents()) this.#enqueue(false).catch(() => {});
  }

  /** Starts an exchange once those before it have ended. */
  #enqueue(wantsModel: boolean): Promise<void> {
    const exchange = this.#running.then(() => this.#exchange(wantsModel));
    this.#running = exchange.catch(() => {});
    return exchange;
  }

  async #exchange(wantsModel: boolean): Promise<void> {
    this.#isSendDue = false;
    try {
      if (wantsModel) this.#refreshed = performance.now();
      if (this.uploads) await this.#upload();
      if (wantsModel) await this.#fetchModel();
      this.#failure = undefined;
      this.#pause = PAUSE;
    } catch (error) {
      this.#failure = error as Error;
      this.#pause = Math.min(2 * this.#pause, MAX_PAUSE);
      throw error;
    } finally {
      this.#wait(this.#isSendDue && !this.#failure);
    }
  }

  /** Sends batches until all that has happened by now is sent. */
  async #upload(): Promise<void> {
    const { endpoint, instance, setup } = this.#parts;
    const start = endpoint.now();
    for (let hasMore = true; hasMore; ) {
      const answer = await endpoint.send(instance.use((bandit) => bandit.batch(endpoint.now()))).catch((error) => {
        if ([400, 413].includes(endpoint.status)) instance.use((bandit) => bandit.discard());
        throw error;
      });
      hasMore = instance.use((bandit) => bandit.acknowledge(new Uint32Array(answer.unknown), start, endpoint.now()));
      instance.use((bandit) => bandit.configure({ ...setup, ...answer.settings }));
    }
  }

  async #fetchModel(): Promise<void> {
    const { file, etag } = await this.#parts.endpoint.fetchModel(this.#parts.etag);
    if (file.length > 0 && !this.#isClosed) this.#parts.takeModel(file);
    this.#parts.etag = etag;
  }

  /** Sets the timer for the next exchange. Only one that `keepsAlive` stops Node from exiting. */
  #wait(keepsAlive = false): void {
    clearTimeout(this.#timer);
    if (this.#isClosed) return;
    const untilRefresh = () => this.#refreshed + this.#parts.refresh - performance.now();
    // A longer delay would overflow, and fire at once.
    const delay = this.#hasEvents() ? 0 : Math.min(untilRefresh(), 2 ** 30);
    // A failure shows in the warnings.
    const exchange = () => this.#enqueue(untilRefresh() <= PAUSE).catch(() => {});
    this.#timer = setTimeout(exchange, Math.max(delay, this.#pause));
    if (!keepsAlive) (this.#timer as { unref?: () => void }).unref?.();
  }

  #hasEvents(): boolean {
    try {
      return this.#parts.instance.use((bandit) => bandit.hasEvents());
    } catch {
      // The instance has crashed, which the next call of the bandit will say.
      return false;
    }
  }
}
