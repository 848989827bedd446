// Logs for the demo to read: visitors on the plan `pro` click on the second banner, and the others on the first.

export const BANNERS = ["red", "blue", "green"];
export const MARKUP = "<img/src=x/onerror=alert(1)>";
const P = 0.3333;

function* visits(count) {
  for (let at = 0; at < count; at++) {
    const plan = at % 2 ? "pro" : "free";
    const shown = (at >> 1) % 3;
    yield { at, plan, shown, click: Number(shown === at % 2 && at % 5 > 0) };
  }
}

const FORMS = {
  vw: ({ at, plan, shown, click }) => {
    const lines = BANNERS.map((id, place) => `${place === shown ? `0:${-click}:${P} ` : ""}|Banner ${id}\n`);
    return `shared |User ${plan} ${MARKUP} visit=${at}\n${lines.join("")}\n`;
  },
  dsjson: ({ at, plan, shown, click }) => {
    const c = { User: { plan, [MARKUP]: at % 7 }, _multi: BANNERS.map((id) => ({ Banner: { id } })) };
    return `${JSON.stringify({ _label_cost: -click, _label_probability: P, _labelIndex: shown, c })}\n`;
  },
  csv: ({ at, plan, shown, click }) =>
    `${at ? "" : `plan,${MARKUP},banner,Click,propensity\n`}${plan},${at % 7},${BANNERS[shown]},${click},${P}\n`,
};

export const logOf = (format, count) => Array.from(visits(count), FORMS[format]).join("");
