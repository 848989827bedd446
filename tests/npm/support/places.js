// The places where the package runs. Each is a function that calls an export of one of a project's modules there.

import { serve } from "./browser.js";

const WORKER = `onmessage = async ({ data: [module, name, args] }) => {
  try {
    postMessage({ result: await (await import(module))[name](...args) });
  } catch (error) {
    postMessage({ error: error + "\\n" + error.stack });
  }
};`;

export async function places(project, browser) {
  project.write({ "index.html": "<!doctype html><title>Leveret</title>", "worker.js": WORKER });
  const { url } = await serve(project.folder);
  const page = await browser.newPage();
  await page.goto(url);
  const inPage = async (module, name, args) => (await import(module))[name](...args);
  const inWorker = (...call) =>
    new Promise((resolve, reject) => {
      globalThis.worker ??= new Worker("worker.js", { type: "module" });
      globalThis.worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.result));
      globalThis.worker.postMessage(call);
    });
  return {
    Node: async (module, name, ...args) => (await project.import(module))[name](...args),
    "a page": (module, name, ...args) => page.evaluate(inPage, url + module, name, args),
    "a worker": (module, name, ...args) => page.evaluate(inWorker, url + module, name, args),
  };
}
