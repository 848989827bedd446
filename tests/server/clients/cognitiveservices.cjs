// Learns through Microsoft's first npm client: `cognitiveservices.cjs ENDPOINT KEY`.

const assert = require("node:assert/strict");
const { PersonalizerClient } = require("@azure/cognitiveservices-personalizer");
const { CognitiveServicesCredentials } = require("@azure/ms-rest-azure-js");
const play = require("./site.cjs");

const [endpoint, key] = process.argv.slice(2);
const client = new PersonalizerClient(new CognitiveServicesCredentials(key), endpoint);

play(async (request, wanted) => {
  const { eventId, rewardActionId, ranking } = await client.rank({ ...request, excludedActions: ["water"] });
  assert.deepEqual([eventId, ranking.at(-1)], [request.eventId, { id: "water", probability: 0 }]);
  await client.events.activate(eventId);
  await client.events.reward(eventId, { value: Number(rewardActionId === wanted) });
  return rewardActionId === wanted;
}).then(() => assert.rejects(client.rank({ actions: [] }), { statusCode: 400, code: "InvalidRankRequest" }));
