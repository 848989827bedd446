"""Who may call the server."""

import base64
import gzip
import json
import re
from html.parser import HTMLParser

from bench.support.process import CHECKOUT
from tests.server.support import KEY, OFFER, PAGE_KEY, ServerTest, bearer

SHOP = "https://shop.example"


def routes() -> list[tuple[str, str]]:
    """Each method and path of the OpenAPI document."""
    paths = json.loads((CHECKOUT / "native/src/server/openapi.json").read_text())["paths"]
    pairs = [(method, path) for path, methods in paths.items() for method in methods if method != "parameters"]
    return [(method.upper(), re.sub(r"\{\w+\}", "home", path)) for method, path in pairs]


class Access(ServerTest):
    def test_without_a_key_it_serves_only_programs_on_this_machine(self) -> None:
        server = self.serve()
        for headers in [bearer("any"), {"Ocp-Apim-Subscription-Key": "any"}, {"Origin": server.url}]:
            self.assertEqual(server.call("POST", "home/choose", OFFER, headers).status, 200)
        others = [
            {"Origin": SHOP},
            {"Origin": "null"},
            {"Origin": "http://127.0.0.1:1"},
            {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
            {"Host": "shop.example", "Origin": "http://shop.example"},
            {"X-Forwarded-For": "192.0.2.1"},
        ]
        for headers in others:
            for method, path in [route for route in routes() if route[1] != "/healthz"]:
                answer = server.call(method, path, headers=headers)
                self.assertEqual((answer.status, answer.headers["Access-Control-Allow-Origin"]), (403, None), headers)
        link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
        self.assertEqual(server.call("GET", "/", headers=link).status, 200)

    def test_unsafe_settings_are_refused_before_it_listens(self) -> None:
        refusals = {
            "--bind 0.0.0.0": "needs a key",
            "--bind 0.0.0.0 --key short": "16 characters",
            "--key ''": "a key must be",
            "--page_key page": "needs a full key",
            "--key same --page_key same": "must be another",
            "--origin shop.example/path": "is not an origin",
            "--holdout 2": "holdout",
            "--store mysql://localhost/x": "a store is a folder",
        }
        for flags, cause in refusals.items():
            self.refuse(f"timeout 60 leveret serve --port 0 {flags}", cause)
        self.assertEqual(list(self.files()), ["log"])

    def test_with_a_key_every_route_but_health_needs_it(self) -> None:
        server = self.serve("--key", KEY)
        self.assertGreater(len(routes()), 20)
        for method, path in [*routes(), ("GET", "/nowhere"), ("OPTIONS", "/v1/bandits/home/choose")]:
            for headers in [{}, bearer(KEY[:-1]), bearer(""), {"Ocp-Apim-Subscription-Key": "wrong"}]:
                self.assertEqual(server.call(method, path, headers=headers).status, 200 if path == "/healthz" else 401)
            self.assertNotIn(server.call(method, path, headers=bearer(KEY)).status, [401, 403], path)
        # A browser sends a password by itself, so that can only read.
        password = {"Authorization": "Basic " + base64.b64encode(f"anyone:{KEY}".encode()).decode()}
        self.assertEqual(server.call("GET", "/", headers=password).status, 200)
        self.assertEqual(server.call("POST", "home/choose", OFFER, password).status, 401)

    def test_a_page_can_only_choose_reward_and_fetch_the_model(self) -> None:
        flags = ["--key", KEY, "--page_key", PAGE_KEY, "--origin", SHOP, "--page_rate", "1000", "--rewards", "sum"]
        server = self.serve(*flags)
        page = {**bearer(PAGE_KEY), "Origin": SHOP}
        self.assert_refused(server.call("POST", "home/choose", OFFER, page), 404, "no such bandit")
        server.call("PUT", "home", {}, bearer(KEY))
        allowed = [route for route in routes() if server.call(*route, headers=page).status != 403]
        expected = [("POST", "choose"), ("POST", "reward"), ("GET", "model")]
        self.assertEqual(allowed, [("GET", "/healthz"), *((verb, f"/v1/bandits/home/{it}") for verb, it in expected)])

        preflight = server.call("OPTIONS", "home/choose", headers={"Origin": SHOP})
        answer = server.call("POST", "home/choose", OFFER, page)
        self.assertEqual([it.headers["Access-Control-Allow-Origin"] for it in [preflight, answer]], [SHOP, SHOP])
        rewards = [{"id": answer.json["id"], "reward": value} for value in [2, -1, 0.75, 0.75, 0.25]]
        statuses = [server.call("POST", "home/reward", reward, page).status for reward in rewards]
        self.assertEqual(statuses, [403, 403, 200, 403, 200])
        self.assertEqual(server.call("GET", "home/report", headers=bearer(KEY)).json["reward"], 1)
        model = server.call("GET", "home/model", headers={**page, "Accept-Encoding": "gzip"})
        self.assertEqual(gzip.decompress(model.body), server.call("GET", "home/model", headers=page).body)

        self.assert_refused(server.call("POST", "home/choose", {**OFFER, "id": "x"}, page), 403, "full key")
        many = {"actions": list(range(200)), "count": 100}
        self.assert_refused(server.call("POST", "home/choose", many, page), 403, "10000")
        self.assert_refused(
            server.call("POST", "home/choose", headers={**page, "Content-Length": "65537"}), 413, "65536"
        )
        elsewhere = {**page, "Origin": "https://other.example"}
        self.assert_refused(server.call("POST", "home/choose", OFFER, elsewhere), 403, "--origin")

    def test_each_address_of_a_page_has_its_own_rate(self) -> None:
        server = self.serve("--key", KEY, "--page_key", PAGE_KEY, "--page_rate", "0.0001")
        server.call("PUT", "home", {}, bearer(KEY))

        def status(key: str, address: str) -> int:
            return server.call("POST", "home/choose", OFFER, {**bearer(key), "X-Forwarded-For": address}).status

        self.assertEqual([status(PAGE_KEY, "192.0.2.1"), status(PAGE_KEY, "192.0.2.9, 192.0.2.1")], [200, 429])
        # Two addresses may share an allowance by chance.
        self.assertIn(200, [status(PAGE_KEY, "192.0.2.2"), status(PAGE_KEY, "192.0.2.3")])
        self.assertEqual(status(KEY, "192.0.2.1"), 200)

    def test_the_page_shows_users_text_as_text(self) -> None:
        server = self.serve("--holdout", "0.5")
        markup = "</text></svg><script>alert(1)</script><img src=x>"
        for number in range(200):
            offer = {"context": {markup: number % 2 == 0}, "actions": [markup, "plain"]}
            decision = server.ask("POST", "home/choose", offer)
            server.ask("POST", "home/reward", {"id": decision["id"], "reward": int(decision["index"] == number % 2)})
        tags = set()
        texts = []

        class Reader(HTMLParser):
            def handle_starttag(self, tag: str, attrs: object) -> None:
                tags.add(tag)

            def handle_data(self, data: str) -> None:
                texts.append(data.strip())

        Reader().feed(server.call("GET", "/").body.decode())
        self.assertEqual(tags & {"script", "img", "svg"}, {"svg"})
        # It is an action in a plot and in a table.
        self.assertGreaterEqual(texts.count(markup), 2)
