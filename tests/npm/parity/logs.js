// Seeded logs for each kind of learner, with every event both as an object and as text.

let state = 1;

function random() {
  state = (state * 48271) % 0x7fffffff;
  return state / 0x7fffffff;
}

const below = (limit) => Math.floor(random() * limit);
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Values have all the digits of a double, at many scales. */
function features(name) {
  const scale = 10 ** (below(12) - 9);
  return { [name]: { kind: `k${below(9)}`, [`on${below(4)}`]: true, size: random() * scale, n: below(50) - 9 } };
}

function spell(namespaces) {
  const feature = ([key, value]) => (value === true ? key : `${key}:${value}`);
  const entries = (fields) => (Array.isArray(fields) ? fields.map((value) => ["", value]) : Object.entries(fields));
  const namespace = ([name, fields]) => `|${name} ${entries(fields).map(feature).join(" ")}`;
  return Object.entries(namespaces).map(namespace).join(" ");
}

function example(label) {
  const namespaces = { ...features("User"), ...features("Article"), Vector: times(1 + below(20), random) };
  return { object: { _label: label, ...namespaces }, text: `${label} ${spell(namespaces)}\n` };
}

function decision() {
  const context = features("User");
  const actions = times(2 + below(7), () => features("Article"));
  const chosen = below(actions.length);
  const cost = -below(2);
  const probability = 1 / actions.length;
  const lines = actions.map((action, at) => (at === chosen ? `0:${cost}:${probability} ` : "") + spell(action));
  return {
    object: { _labelIndex: chosen, _label_cost: cost, _label_probability: probability, ...context, _multi: actions },
    text: `shared ${spell(context)}\n${lines.join("\n")}\n\n`,
  };
}

function slots() {
  const context = features("User");
  const actions = times(4, () => features("Article"));
  const first = below(4);
  const filled = times(2, (at) => ({ action: (first + at) % 4, cost: -below(2), slot: features("Slot") }));
  const lines = [
    `shared ${spell(context)}`,
    ...actions.map((action) => `action ${spell(action)}`),
    ...filled.map(({ action, cost, slot }) => `slot ${action}:${cost}:0.25 ${spell(slot)}`),
  ];
  const _slots = filled.map(({ action, cost, slot }) => ({ _label_cost: cost, _a: [action], _p: [0.25], ...slot }));
  return { object: { ...context, _multi: actions, _slots }, text: `ccb ${lines.join("\nccb ")}\n\n` };
}

const makers = {
  binary: () => example(below(2) * 2 - 1),
  classes: () => example(1 + below(4)),
  numbered: () => example(`${1 + below(4)}:${-below(2)}:0.25`),
  decisions: decision,
  slots,
};

export const logs = Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, times(300, make)]));

export const textOf = (name) => logs[name].map(({ text }) => text).join("");
