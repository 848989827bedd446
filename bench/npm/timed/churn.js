// Work that would show a leak. Nothing here disposes of anything, or asks for a collection.

import { Learner } from "leveret";

const FLAGS = "--cb_explore_adf -q UA";
const event = (id) => ({ User: { id: `u${id}` }, _multi: [{ _label: "0:-1:0.5", Article: { a: 1 } }, {}] });

let lasting;
let id = 0;

export async function calls(count) {
  lasting ??= await Learner.create(FLAGS);
  for (let call = 0; call < count; call += 2) {
    lasting.learn(event(id++));
    lasting.predict(event(id));
  }
}

export async function learners(count) {
  for (let made = 0; made < count; made++) (await Learner.create(FLAGS)).learn(event(id++));
}
