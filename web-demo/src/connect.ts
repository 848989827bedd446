import { type Remote, wrap } from "comlink";

/** What a worker exposes, as async functions. If its script cannot be loaded they never answer, so the page is told. */
export function connect<T>(worker: Worker): Remote<T> {
  worker.onerror = ({ message }) => reportError(new Error(message ?? "a worker could not be loaded"));
  return wrap<T>(worker);
}
