"""Each of the server's own routes."""

import json
import random
import signal
import socket
import time

from bench.support.server import wait_until
from tests.server.support import OFFER, ServerTest, end_windows


class Routes(ServerTest):
    def test_it_learns_and_its_log_feeds_eval_and_training(self) -> None:
        server = self.serve()
        luck = random.Random(1)
        hits = []
        for _ in range(600):
            plan = luck.choice(["pro", "free"])
            decision = server.ask("POST", "home/choose", {"context": {"plan": plan}, "actions": ["pro", "free", "x"]})
            hits.append(decision["action"] == plan)
            server.ask("POST", "home/reward", {"id": decision["id"], "reward": int(hits[-1])})
        self.assertGreater(sum(hits[300:]), 250)
        report = server.ask("GET", "home/report")
        self.assertEqual((report["decisions"], round(600 * report["reward"])), (600, sum(hits)))
        self.assertIn("plan", [field["name"] for field in report["fields"]])

        self.write("log.dsjson", server.call("GET", "home/log").body)
        self.write("served.lvr", server.call("GET", "home/model").body)
        verdict = json.loads(self.succeed("cat log.dsjson | leveret eval --dsjson -i served.lvr --format json"))
        self.assertGreater(verdict["policies"][0]["snips"]["value"], 0.85)
        self.succeed("leveret --auto --dsjson -d log.dsjson -f trained.lvr")
        self.assertEqual(server.call("PUT", "copy/model", self.read("trained.lvr")).status, 204)
        self.assertEqual(server.ask("GET", "copy")["learned"], 600)
        self.assertEqual(server.ask("GET", "/v1/bandits"), {"bandits": ["copy", "home"]})

    def test_a_decision_has_the_fields_of_the_npm_package(self) -> None:
        decision = self.serve().ask("POST", "home/choose", {**OFFER, "count": 2, "id": 7})
        self.assertEqual(list(decision), ["id", "action", "index", "probability", "ranking", "slots", "isHoldout"])
        self.assertEqual((decision["id"], decision["action"]), ("7", OFFER["actions"][decision["index"]]))
        self.assertEqual(
            [slot["index"] for slot in decision["slots"]], [it["action"] for it in decision["ranking"][:2]]
        )

    def test_own_ids_slots_and_deferred_decisions_span_servers(self) -> None:
        first, second = self.serve("--rewards", "sum"), self.serve("--rewards", "sum")
        offer = {**OFFER, "id": "page", "count": 2, "deferred": True}
        self.assertEqual(first.ask("POST", "home/choose", offer), second.ask("POST", "home/choose", offer))
        receipts = [server.ask("POST", "home/activate", {"id": "page"})["receipt"] for server in [second, first]]
        for server, reward_id in [(first, "click"), (second, "click"), (second, "cart")]:
            reward = {"id": "page", "reward": 2, "slot": 1, "rewardId": reward_id}
            receipts.append(server.ask("POST", "home/reward", reward)["receipt"])
        self.assertEqual(receipts, ["learned", "repeated", "learned", "repeated", "learned"])
        first.ask("POST", "home/choose", {**OFFER, "deferred": True})
        end_windows(second, "home")
        [line] = first.log("home")
        self.assertEqual([outcome["_label_cost"] for outcome in line["_outcomes"]], [0, -4])
        self.assertEqual(first.ask("GET", "home/report")["inactive"], 1)
        self.assertEqual(first.ask("POST", "home/reward", {"id": "page", "reward": 1}), {"receipt": "late"})
        self.assertEqual(first.ask("POST", "home/reward", {"id": "other", "reward": 1}), {"receipt": "unknown"})

    def test_settings_models_and_deleting_reach_every_server(self) -> None:
        first, second = self.serve("--window", "1h"), self.serve("--window", "1h")
        expected = {"window": 3_600_000, "defaultReward": 0, "rewards": "first", "holdout": 1}
        self.assertEqual(first.ask("PUT", "home", {"holdout": 1}), expected)
        self.assertEqual(second.ask("GET", "home")["settings"], expected)
        self.assertTrue(second.ask("POST", "home/choose", OFFER)["isHoldout"])

        first.ask("PUT", "home", {})
        pending = first.ask("POST", "home/choose", OFFER)["id"]
        self.succeed("leveret --cb_explore_adf -q UA -d log -f vw.lvr")
        self.assertEqual(first.call("PUT", "home/model", self.read("vw.lvr")).status, 204)
        learned = second.ask("GET", "home")["learned"]
        self.assertGreater(learned, 100)
        self.assertEqual(second.ask("POST", "home/reward", {"id": pending, "reward": 1}), {"receipt": "learned"})
        self.assertEqual(first.ask("GET", "home")["learned"], learned + 1)

        self.assertEqual(second.call("DELETE", "home").status, 204)
        self.assert_refused(first.call("GET", "home"), 404, "no such bandit")
        first.ask("POST", "home/choose", OFFER)
        self.assertEqual((second.ask("GET", "home/report")["decisions"], second.log("home")), (1, []))

    def test_a_model_has_no_context_and_is_sent_only_when_it_has_changed(self) -> None:
        server = self.serve()
        decision = server.ask("POST", "home/choose", {**OFFER, "context": {"email": "someone@mail.example"}})
        model = server.call("GET", "home/model")
        unless_same = {"If-None-Match": model.headers["ETag"]}
        self.assertEqual(server.call("GET", "home/model", headers=unless_same).status, 304)
        server.ask("POST", "home/reward", {"id": decision["id"], "reward": 1})
        newer = server.call("GET", "home/model", headers=unless_same)
        self.assertEqual(newer.status, 200)
        self.assertNotIn(b"someone", model.body + newer.body)

    def test_the_log_can_be_cut_by_time(self) -> None:
        server = self.serve("--window", "0")
        server.ask("POST", "home/choose", {**OFFER, "id": "early"})
        end_windows(server, "home")
        time.sleep(0.01)
        middle = time.time()
        time.sleep(0.01)
        server.ask("POST", "home/choose", {**OFFER, "id": "late"})
        end_windows(server, "home")
        for query, ids in {
            f"?since={middle}": ["late"],
            f"?until={middle}": ["early"],
            "?since=2999-01-01": [],
        }.items():
            self.assertEqual([line["EventId"] for line in server.log("home", query)], ids)
        self.assert_refused(server.call("GET", "home/log?since=soon"), 400, "`since` must be a time")

    def test_json_as_people_write_it_gives_the_same_context(self) -> None:
        server = self.serve("--window", "0")
        offer = {"context": {"z": "é\n", "a": [1.5, 2**60 + 1]}, "actions": ["only"]}
        for body in [
            json.dumps(offer),
            "\ufeff" + json.dumps(offer, indent=2, ensure_ascii=False).replace("\n", "\r\n"),
        ]:
            server.ask("POST", "home/choose", body.encode())
        end_windows(server, "home")
        expected = {"z": "é\n", "a": [1.5, 2**60 + 1], "_multi": [{"id": "only"}]}
        self.assertEqual([line["c"] for line in server.log("home")], [expected, expected])

    def test_bad_calls_name_their_cause_and_change_nothing(self) -> None:
        server = self.serve("--max_bandits", "1")
        decision = server.ask("POST", "home/choose", OFFER)["id"]
        cases: list[tuple[str, str, object, int, str]] = [
            ("POST", "home/choose", b'{"actions": [1,]}', 400, "line 1 column"),
            ("POST", "home/choose", {"action": ["a"]}, 400, "unknown field `action`"),
            ("POST", "home/choose", {"actions": []}, 400, "action"),
            ("POST", "home/choose", {"actions": ["a", {"price": 1e300}]}, 400, "actions[1].price"),
            ("POST", "home/choose", {**OFFER, "context": [1]}, 400, "context must be an object"),
            ("POST", "home/choose", {**OFFER, "count": 0}, 400, "count"),
            ("POST", "home/choose", b'{"actions": [' + b"[" * 9000 + b"]" * 9000 + b"]}", 400, "64"),
            ("POST", "home/reward", {"id": decision, "reward": 1e13}, 400, "reward"),
            ("POST", "home/reward", {"id": decision, "reward": 1, "slot": 1}, 400, "slot"),
            ("POST", "home/reward", {"id": 1.5, "reward": 1}, 400, "a string or a whole number"),
            ("POST", "home/events", b"LVE1", 400, "cut"),
            ("PUT", "home", {"holdout": 2}, 400, "holdout"),
            ("PUT", "home/model", b"nothing", 400, "model"),
            ("POST", "Home/choose", OFFER, 400, "lower-case"),
            ("POST", "away/reward", {"id": decision, "reward": 1}, 404, "no such bandit"),
            ("POST", "away/choose", OFFER, 409, "1 bandits"),
            ("GET", "home/choose", None, 405, "method"),
            ("GET", "/nowhere", None, 404, "openapi.json"),
        ]
        for method, path, body, status, cause in cases:
            with self.subTest(path=path, cause=cause):
                self.assert_refused(server.call(method, path, body), status, cause)
        too_long = {"Content-Length": str((4 << 20) + 1)}
        self.assert_refused(server.call("POST", "home/choose", headers=too_long), 413, "4194304 bytes")
        self.assertEqual(server.ask("GET", "home/report")["decisions"], 1)
        self.assertEqual(server.ask("POST", "home/reward", {"id": decision, "reward": 1}), {"receipt": "learned"})

    def test_connections_past_the_limit_are_told_so(self) -> None:
        server = self.serve("--max_connections", "2")
        with socket.create_connection(("127.0.0.1", server.port)), socket.create_connection(("127.0.0.1", server.port)):
            self.assert_refused(server.call("POST", "home/choose", OFFER), 503, "too many connections")
        wait_until(lambda: server.call("POST", "home/choose", OFFER).status == 200, "it took calls again")

    def test_metrics_count_calls_and_outcomes(self) -> None:
        server = self.serve()
        server.ask("POST", "home/choose", OFFER)
        server.ask("POST", "home/reward", {"id": "other", "reward": 1})
        lines = server.call("GET", "/metrics").body.decode().splitlines()
        expected = [
            'leveret_requests_total{route="/v1/bandits/{name}/choose",status="200"} 1',
            'leveret_outcomes_total{bandit="home",outcome="unknown"} 1',
            'leveret_pending_decisions{bandit="home"} 1',
            "leveret_store_up 1",
            "# EOF",
        ]
        self.assertEqual([line for line in expected if line not in lines], [])
        self.assertEqual(server.ask("GET", "/healthz"), {"status": "ok"})

    def test_a_stop_answers_the_call_that_is_under_way(self) -> None:
        server = self.serve()
        body = json.dumps({**OFFER, "id": "last"}).encode()
        head = f"POST /v1/bandits/home/choose HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n"
        with socket.create_connection(("127.0.0.1", server.port)) as caller, caller.makefile("rb") as answer:
            caller.sendall(head.encode())
            self.assertIn(b"100 Continue", answer.readline())
            server.process.send_signal(signal.SIGTERM)

            def is_closed() -> bool:
                with socket.socket() as probe:
                    return probe.connect_ex(("127.0.0.1", server.port)) != 0

            wait_until(is_closed, "it stopped listening")
            caller.sendall(body)
            self.assertIn(b"200 OK", answer.read())
        server.process.communicate()
        self.assertEqual(server.process.returncode, 0)
        server.start()
        self.assertEqual(server.ask("POST", "home/reward", {"id": "last", "reward": 1}), {"receipt": "learned"})
