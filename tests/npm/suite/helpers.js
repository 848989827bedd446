import { assert } from "chai";
import { Learner, LeveretError } from "leveret";

export const BANDIT = "--cb_explore_adf -q UA";
export const LESSON = "shared |User fan\n|Article music\n0:-1:0.5 |Article sport\n";
export const QUESTION = "shared |User fan\n|Article music\n|Article sport\n";

/** Checks that `call` throws or rejects with this code and message, and returns the error. */
export async function refuses(call, code, message) {
  const error = await (async () => call())().then(
    () => assert.fail(`no ${code} from ${call}`),
    (thrown) => thrown,
  );
  assert.instanceOf(error, LeveretError);
  assert.deepEqual([error.code, error.name], [code, "LeveretError"], error.message);
  assert.match(error.message, message);
  return error;
}

/** The saved model of a new learner after `events`. */
export async function modelOf(settings, events) {
  const learner = await Learner.create(settings);
  learner.learn(events);
  return learner.save();
}

/** A learner, and the memory of the instance that was made for it. */
export async function withMemory(flags) {
  const { instantiate, Instance } = WebAssembly;
  let memory;
  const note = (instance) => {
    memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
    return instance;
  };
  WebAssembly.instantiate = async (...args) => note(await instantiate(...args));
  WebAssembly.Instance = new Proxy(Instance, { construct: (_, args) => note(new Instance(...args)) });
  try {
    return { learner: await Learner.create(flags), memory };
  } finally {
    Object.assign(WebAssembly, { instantiate, Instance });
  }
}
