"""Learns through Microsoft's Python client: `with_python.py ENDPOINT KEY`."""

import sys

from azure.cognitiveservices.personalizer import PersonalizerClient, models  # type: ignore[import-not-found]
from msrest.authentication import CognitiveServicesCredentials  # type: ignore[import-not-found]

EVENTS = 300
DRINKS = {"morning": "tea", "evening": "juice"}

client = PersonalizerClient(sys.argv[1], CognitiveServicesCredentials(sys.argv[2]))
actions = [models.RankableAction(id=name, features=[{"kind": name}]) for name in ["tea", "juice", "soup", "water"]]
hits = []
for number in range(EVENTS):
    time = list(DRINKS)[number % 2]
    request = models.RankRequest(
        actions=actions, context_features=[{"time": time}], excluded_actions=["water"], defer_activation=True
    )
    response = client.rank(rank_request=request)
    assert response.reward_action_id != "water"
    hits.append(response.reward_action_id == DRINKS[time])
    client.events.activate(event_id=response.event_id)
    client.events.reward(event_id=response.event_id, value=float(hits[-1]))
try:
    client.rank(rank_request=models.RankRequest(actions=[]))
    raise AssertionError("a request without actions was ranked")
except models.ErrorResponseException as refusal:
    assert refusal.error.error.code == "InvalidRankRequest"
print(sum(hits[EVENTS // 2 :]) / (EVENTS // 2))
