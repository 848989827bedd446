"""Other people's programs against the server: Personalizer's clients, and schemathesis.

LEVERET_CLIENTS is the folder in which `need_server_clients` of scripts/tools.sh has installed them.
"""

import json
import os
import shutil
import subprocess
from collections import Counter
from pathlib import Path

from bench.support.server import postgres
from tests.reliability.workbench import IS_LONG
from tests.server.support import KEY, OFFER, ServerTest, end_windows

HERE = Path(__file__).parent
CLIENTS = Path(os.environ["LEVERET_CLIENTS"])
RANK = "/personalizer/v1.0/rank"
SLOTS = "/personalizer/v1.1-preview.3/multislot"
ACTIONS = [{"id": name, "features": [{"kind": name}]} for name in "abcd"]


class Clients(ServerTest):
    def learn_through(self, *command: str | Path) -> None:
        """Runs a client with only its endpoint changed. It prints the share of good choices in its second half."""
        certificate, key = self.make_certificate()
        server = self.serve("--key", KEY, "--certificate", str(certificate), "--private_key", str(key))
        trust = {"NODE_EXTRA_CA_CERTS": str(certificate), "REQUESTS_CA_BUNDLE": str(certificate)}
        environment = {**os.environ, **trust, "NODE_PATH": str(CLIENTS / "node_modules"), "NO_PROXY": "localhost"}
        output = subprocess.check_output([*command, f"https://localhost:{server.port}/", KEY], env=environment)
        self.assertGreater(float(output), 0.8)

    def test_the_python_client_learns(self) -> None:
        self.learn_through(CLIENTS / "bin/python", HERE / "clients/with_python.py")

    def test_the_first_npm_client_learns(self) -> None:
        self.learn_through("node", HERE / "clients/cognitiveservices.cjs")

    def test_the_rest_client_learns(self) -> None:
        self.learn_through("node", HERE / "clients/rest.cjs", "rank")

    def test_the_rest_client_learns_with_slots(self) -> None:
        self.learn_through("node", HERE / "clients/rest.cjs", "multislot")

    def test_schemathesis_finds_no_fault(self) -> None:
        server = self.serve("--max_bandits", "30")
        for name in ["home", "default"]:
            server.ask("POST", f"{name}/choose", OFFER)
        checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
        examples = "500" if IS_LONG else "20"
        command = [
            f"{CLIENTS}/bin/schemathesis",
            "run",
            f"{server.url}/openapi.json",
            "--checks",
            checks,
            "-n",
            examples,
        ]
        flags = ["--suppress-health-check", "all", *([] if IS_LONG else ["--seed", "1"])]
        done = subprocess.run([*command, *flags], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout[-6000:])
        self.assertEqual(server.stop(), "")

    def test_postgres_is_reached_by_tls_only_with_a_certificate_that_is_trusted(self) -> None:
        certificate, key = self.make_certificate()
        with postgres() as database:
            for file, name in [(certificate, "server.crt"), (key, "server.key")]:
                shutil.chown(shutil.copy(file, database.data / name), database.data.owner())
            database.stop()
            database.start(["ssl=on"])
            url = database.url.replace("leveret@", "leveret:secret@") + "?sslmode=verify-full"
            refusal = self.shell(f"timeout 60 leveret serve --port 0 --store '{url}'").stdout
            self.assertIn("certificate", refusal)
            self.assertNotIn("secret", refusal)
            self.serve(store=url, wrapper=["env", f"SSL_CERT_FILE={certificate}"]).ask("POST", "home/choose", OFFER)


class Personalizer(ServerTest):
    def test_excluded_actions_are_ranked_last_and_not_logged(self) -> None:
        server = self.serve()
        context = [{"user": {"plan": "pro"}}]
        request = {"contextFeatures": context, "actions": ACTIONS, "excludedActions": ["a", "c"], "eventId": "e/1"}
        answer = server.ask("POST", RANK, request)
        self.assertEqual([(it["id"], it["probability"]) for it in answer["ranking"][2:]], [("a", 0), ("c", 0)])
        self.assertEqual((answer["eventId"], answer["rewardActionId"]), ("e/1", answer["ranking"][0]["id"]))
        self.assertEqual(
            server.call("POST", "/personalizer/events/e%2F1/reward?api-version=x", {"value": 0.5}).status, 204
        )
        [line] = server.log("default")
        logged = [{"_tag": name, "i": {"constant": 1, "id": name}, "j": [{"kind": name}]} for name in "bd"]
        self.assertEqual((line["c"], line["_label_cost"]), ({"FromUrl": context, "_multi": logged}, -0.5))
        self.assertEqual(server.ask("GET", "default/report")["actions"][0]["name"], answer["rewardActionId"])

    def test_each_slot_gets_an_action_that_it_allows_as_often_as_is_logged(self) -> None:
        server = self.serve()
        slots = [
            {"id": "top", "baselineAction": "b", "excludedActions": ["a"]},
            {"id": "side", "baselineAction": "a"},
            {"id": "foot", "baselineAction": "d", "excludedActions": ["a", "b", "c"]},
        ]
        shown = Counter[tuple[str, ...]]()
        for _ in range(200):
            answer = server.ask("POST", f"{SLOTS}/rank", {"actions": ACTIONS, "slots": slots})
            self.assertEqual([slot["id"] for slot in answer["slots"]], ["top", "side", "foot"])
            shown[tuple(slot["rewardActionId"] for slot in answer["slots"])] += 1
        self.assertEqual({"".join(actions) for actions in shown}, {"bad", "bcd", "cad", "cbd"})
        event = f"{SLOTS}/events/{answer['eventId']}/reward"
        for names, status in [(["foot", "nowhere"], 400), (["side"], 204)]:
            rewards = [{"slotId": name, "value": 1} for name in names]
            self.assertEqual(server.call("POST", event, {"reward": rewards}).status, status)
        end_windows(server, "default")
        lines = server.log("default")
        self.assertEqual([outcome["_label_cost"] for outcome in lines[-1]["_outcomes"]], [0, -1, 0])
        self.assertEqual([round(outcome["_p"][0], 3) for outcome in lines[0]["_outcomes"]], [0.5, 0.5, 1])
        # The log has the baselines first, so its actions are b, a, d and c.
        self.assertEqual(lines[0]["c"]["_slots"], [{"_inc": [0, 3]}, {"_inc": [0, 1, 3]}, {"_inc": [2]}])
        self.write("log.dsjson", "\n".join(map(json.dumps, lines)).encode())
        self.succeed("leveret --auto --ccb_explore_adf --dsjson -d log.dsjson")

        server.ask("PUT", "default", {"holdout": 1})
        answer = server.ask("POST", f"{SLOTS}/rank", {"actions": ACTIONS, "slots": slots})
        self.assertEqual([slot["rewardActionId"] for slot in answer["slots"]], ["b", "a", "d"])

    def test_errors_have_the_services_codes(self) -> None:
        server = self.serve()
        slot = {"id": "top", "baselineAction": "a"}
        cases: list[tuple[str, object, str, str]] = [
            (RANK, {}, "InvalidRankRequest", "actions"),
            (RANK, {"actions": ACTIONS * 2}, "InvalidRankRequest", "`a` comes twice"),
            (RANK, {"actions": ACTIONS, "excludedActions": list("abcd")}, "InvalidRankRequest", "excluded"),
            (RANK, {"actions": ACTIONS, "eventId": "e" * 257}, "InvalidRankRequest", "256"),
            (f"{SLOTS}/rank", {"actions": ACTIONS[1:], "slots": [slot]}, "InvalidRankRequest", "baseline"),
            (f"{SLOTS}/rank", {"actions": ACTIONS, "slots": [slot, slot]}, "InvalidRankRequest", "twice"),
            ("/personalizer/v1.0/events/e/reward", {"reward": 1}, "InvalidRewardRequest", "value"),
            ("/personalizer/v1.0/evaluations", {}, "ResourceNotFound", "route"),
        ]
        for path, body, code, cause in cases:
            answer = server.call("POST", path, body)
            self.assert_refused(answer, 404 if code == "ResourceNotFound" else 400, cause)
            self.assertEqual(answer.json["error"]["code"], code)
