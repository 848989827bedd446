// `order.js FILE` names a module's functions so that, sorted by name, each follows those that it is most like.
// gzip finds repeats only within 32 KB, and codes near ones in fewer bits, so that order downloads 1.5% smaller.

import { readFileSync, writeFileSync } from "node:fs";

const [CODE_SECTION, FUNCTION_NAMES, PHRASE, WINDOW] = [10, 1, 6, 30_000];

function bodiesOf(file) {
  let at = 8;
  const number = () => (file[at++] & 127) + (file[at - 1] > 127 ? 128 * number() : 0);
  const counted = () => {
    const length = number();
    at += length;
    return file.subarray(at - length, at);
  };
  while (file[at++] !== CODE_SECTION) counted();
  number();
  return Array.from({ length: number() }, counted);
}

/** Takes next the function that has, for its length, most phrases that were seen lately and are rare elsewhere. */
function order(bodies) {
  const phrases = new Map();
  const left = bodies.map((body, index) => {
    const texts = new Set(Array.from(body, (_, at) => body.toString("latin1", at, at + PHRASE)));
    const own = [...texts].map((text) => phrases.get(text) ?? phrases.set(text, { users: 0, seen: -WINDOW }).get(text));
    for (const phrase of own) phrase.users++;
    return { index, length: body.length, own };
  });
  for (const body of left) body.own = body.own.filter(({ users }) => users > 1);
  let written = 0;
  const worth = ({ users, seen }) => (written - seen < WINDOW ? 1 / Math.sqrt(users) / (4000 + written - seen) : 0);
  return bodies.map(() => {
    const gains = left.map(({ own, length }) => own.reduce((sum, phrase) => sum + worth(phrase), 0) / length);
    const [next] = left.splice(gains.indexOf(Math.max(...gains)), 1);
    written += next.length;
    for (const phrase of next.own) phrase.seen = written;
    return next.index;
  });
}

const encode = (number) => (number > 127 ? [(number & 127) | 128, ...encode(number >> 7)] : [number]);
const withLength = (bytes) => [...encode(bytes.length), ...bytes];
const text = (name) => withLength(Buffer.from(name));

const file = readFileSync(process.argv[2]);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(file)).length;
const ranked = order(bodiesOf(file)).map((index, rank) => [imports + index, String(1e5 + rank)]);
const names = ranked.sort(([a], [b]) => a - b).flatMap(([index, name]) => [...encode(index), ...text(name)]);
const section = [...text("name"), FUNCTION_NAMES, ...withLength([...encode(ranked.length), ...names])];
writeFileSync(process.argv[2], Buffer.concat([file, Buffer.from([0, ...withLength(section)])]));
