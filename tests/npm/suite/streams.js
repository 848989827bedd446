import { assert } from "chai";
import { Learner } from "leveret";
import { BANDIT, LESSON, modelOf, refuses } from "./helpers.js";

const LOG = Array.from({ length: 30 }, (_, at) => LESSON.replace("fan", `fän${at % 7}`)).join("\n");
const utf8 = (text) => new TextEncoder().encode(text);

function streamOf(whole, size, cancel) {
  let at = 0;
  const pull = (stream) => {
    if (at >= whole.length) return stream.close();
    stream.enqueue(whole.slice(at, at + size));
    at += size;
  };
  return new ReadableStream({ pull, cancel });
}

async function streamed(flags, log) {
  const learner = await Learner.create(flags);
  return { training: await learner.learnStream(log), model: learner.save() };
}

async function whole(flags, log) {
  const learner = await Learner.create(flags);
  return { training: learner.learn(log), model: learner.save() };
}

export default {
  async "a log of any kind, cut anywhere, teaches what the whole text does"() {
    const lines = (async function* () {
      yield* LOG.split(/^/m);
    })();
    const cut = [1, 7, 1000].map((size) => streamOf(utf8(LOG), size));
    const gzipped = new Blob([LOG]).stream().pipeThrough(new CompressionStream("gzip"));
    const unzipped = gzipped.pipeThrough(new DecompressionStream("gzip"));
    const windows = `\ufeff${LOG.replaceAll("\n", "\r\n")}`;
    for (const log of [...cut, streamOf(LOG, 5), lines, unzipped, new Blob([LOG]), LOG, streamOf(utf8(windows), 2)]) {
      assert.deepEqual(await streamed(BANDIT, log), await whole(BANDIT, utf8(LOG)));
    }
  },

  async "--passes opens a log again, and refuses a stream that it cannot"() {
    const flags = `${BANDIT} --passes 4`;
    const expected = await whole(flags, LOG);
    assert.isAbove(expected.training.passes, 1);
    assert.deepEqual(await streamed(flags, async () => streamOf(LOG, 100)), expected);
    assert.deepEqual(await streamed(flags, new Blob([LOG])), expected);
    await refuses(() => streamed(flags, streamOf(LOG, 100)), "invalid_input", /--passes/);
  },

  async "a bad event cancels the stream, with the events before it learned"() {
    for (const size of [3, 4000]) {
      const learner = await Learner.create(BANDIT);
      let isCancelled = false;
      const log = streamOf(`${LOG}\noops\n\n${LOG.repeat(9)}`, size, () => {
        isCancelled = true;
      });
      const error = await refuses(() => learner.learnStream(log), "invalid_input", /oops/);
      assert.deepEqual([error.line, isCancelled], [121, true]);
      assert.deepEqual(learner.save(), await modelOf(BANDIT, LOG));
    }
  },

  async "the learner answers while a log arrives, and outlives its failure"() {
    const learner = await Learner.create();
    const failure = new Error("connection lost");
    async function* log() {
      yield "1 |x a\n1 |x";
      assert.isAbove(learner.predict("|x a"), 0);
      throw failure;
    }
    assert.equal(await learner.learnStream(log()).catch((error) => error), failure);
    assert.deepEqual(learner.save(), await modelOf("", "1 |x a"));
  },

  async "what is no log is refused"() {
    const learner = await Learner.create();
    await refuses(() => learner.learnStream(new Blob([])), "invalid_input", /empty/);
    await refuses(() => learner.learnStream(new Response("1 |x a")), "invalid_input", /not Response/);
    await refuses(() => learner.learnStream(null), "invalid_input", /not Null/);
    await refuses(() => learner.learn(streamOf(LOG, 9)), "invalid_input", /learnStream/);
  },
};
