// Learns through Microsoft's REST client: `rest.cjs rank|multislot ENDPOINT KEY`.

const assert = require("node:assert/strict");
const { default: createClient } = require("@azure-rest/ai-personalizer");
const play = require("./site.cjs");

const [mode, endpoint, key] = process.argv.slice(2);
const client = createClient(endpoint, { key });
const slots = [
  { id: "top", baselineAction: "soup", features: [{ size: "large" }] },
  { id: "side", baselineAction: "water", excludedActions: ["soup"] },
];

async function post(status, body, ...path) {
  const response = await client.path(...path).post({ body });
  assert.equal(response.status, status, JSON.stringify(response.body));
  return response.body;
}

async function rank(request, wanted) {
  const { eventId, rewardActionId } = await post("201", request, "/rank");
  await post("204", undefined, "/events/{eventId}/activate", eventId);
  await post("204", { value: Number(rewardActionId === wanted) }, "/events/{eventId}/reward", eventId);
  return rewardActionId === wanted;
}

async function multislot(request, wanted) {
  const { eventId, slots: filled } = await post("201", { ...request, slots }, "/multislot/rank");
  assert.notEqual(filled[1].rewardActionId, "soup");
  const reward = filled.map(({ id, rewardActionId }) => ({ slotId: id, value: Number(rewardActionId === wanted) }));
  await post("204", undefined, "/multislot/events/{eventId}/activate", eventId);
  await post("204", { reward }, "/multislot/events/{eventId}/reward", eventId);
  return filled[0].rewardActionId === wanted;
}

play({ rank, multislot }[mode]);
