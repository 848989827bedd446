// A site at which each time of day has its drink.

const EVENTS = 400;
const DRINKS = { morning: "tea", evening: "juice" };
const actions = ["tea", "juice", "soup", "water"].map((id) => ({ id, features: [{ kind: id }] }));

/** Has `serve` rank and reward each visit, and prints the share of the second half for which it returns true. */
module.exports = async (serve) => {
  let hits = 0;
  for (let number = 0; number < EVENTS; number++) {
    const time = Object.keys(DRINKS)[number % 2];
    const request = { eventId: `event-${number}`, contextFeatures: [{ time }], actions, deferActivation: true };
    if ((await serve(request, DRINKS[time])) && number >= EVENTS / 2) hits++;
  }
  console.log(hits / (EVENTS / 2));
};
