"""Writes the made-up files that the manual's examples read: python3 -m bench.workloads.examples examples"""

import gzip
import json
import random
import sys
from pathlib import Path

ITEMS = {"boots": 89.5, "tent": 240, "map": 12.9, "stove": 55}


def shop(rng: random.Random, rows: int) -> str:
    """A shop that showed one of its items at random. A visitor's plan, and less so the device, says what they like."""
    lines = ["plan,device,visits,item,click,p"]
    for _ in range(rows):
        plan = rng.choice(["free", "pro"])
        device = rng.choice(["phone", "laptop"])
        item = rng.choice(list(ITEMS))
        chance = 0.03 + 0.25 * (item == {"free": "boots", "pro": "tent"}[plan])
        chance += 0.05 * (item == "map" and device == "phone")
        lines.append(f"{plan},{device},{rng.randrange(1, 30)},{item},{int(rng.random() < chance)},0.25")
    return "\n".join(lines) + "\n"


def personalizer(rng: random.Random, rows: int) -> str:
    """Decisions in the shape of Azure Personalizer's logs."""
    topics = {"a": "sport", "b": "music"}
    actions = [{"_tag": name, "i": {"constant": 1, "id": name}, "j": [{"topic": it}]} for name, it in topics.items()]
    lines = []
    for number in range(rows):
        plan = rng.choice(["free", "pro"])
        shown = rng.randrange(2)
        line = {
            "_label_cost": -int(rng.random() < (0.4 if shown == (plan == "pro") else 0.1)),
            "_label_probability": 0.5,
            "_label_Action": shown + 1,
            "_labelIndex": shown,
            "Timestamp": f"2026-01-31T09:{number // 60:02}:{number % 60:02}.0000000Z",
            "Version": "1",
            "EventId": f"e{number}",
            "a": [shown + 1, 2 - shown],
            "c": {"FromUrl": [{"user": {"plan": plan}}], "_multi": actions},
            "p": [0.5, 0.5],
            "VWState": {"m": "N/A"},
        }
        lines.append(json.dumps(line, separators=(",", ":")))
    return "\n".join(lines) + "\n"


def decisions() -> str:
    context = {"plan": "pro", "_multi": [{"id": "boots"}, {"id": "tent"}]}
    lines = (
        {"EventId": f"e{at}", "Timestamp": f"2026-01-31T09:3{at}:00Z", "a": order, "p": [0.5, 0.5], "c": context}
        for at, order in enumerate([[1, 2], [2, 1], [2, 1], [1, 2]])
    )
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


def spam(rng: random.Random, rows: int) -> str:
    words = {1: ["prize", "winner", "offer", "free"], -1: ["meeting", "notes", "report", "lunch"]}
    common = ["today", "your", "new", "please", *words[1], *words[-1]]
    labels = [rng.choice([1, -1]) for _ in range(rows)]
    return "".join(f"{it} |mail {' '.join([rng.choice(words[it]), *rng.sample(common, 3)])}\n" for it in labels)


def houses(rng: random.Random, rows: int) -> str:
    lines = ["price,rooms,zip"]
    for _ in range(rows):
        rooms = rng.randrange(1, 7)
        code, premium = rng.choice([("8001", 3), ("3011", 2), ("1950", 0)])
        lines.append(f"{rooms + premium + rng.gauss(0, 0.3):.1f},{rooms},{code}")
    return "\n".join(lines) + "\n"


def ball(rng: random.Random, rows: int) -> str:
    """Points in four dimensions, of which the tenth that lie nearest to the centre are positive."""
    points = [[rng.uniform(-1, 1) for _ in range(4)] for _ in range(rows)]
    cells = ([*(f"{x:.2f}" for x in point), str(int(sum(x * x for x in point) < 0.57))] for point in points)
    return "".join("\t".join(row) + "\n" for row in cells)


def main(folder: Path) -> None:
    rng = random.Random(1)
    slots = [{"name": "user", "type": "uint64"}, {"name": "click", "type": "float", "role": "label"}]
    files = {
        "january.csv": shop(rng, 4000),
        "february.csv": shop(rng, 4000),
        "visitors.csv": "plan,device,visits\nfree,phone,3\npro,laptop,12\n",
        "items.csv": "item,price\n" + "".join(f"{item},{price}\n" for item, price in ITEMS.items()),
        "personalizer.dsjson.gz": personalizer(rng, 2000),
        "decisions.dsjson": decisions(),
        "rewards.csv": "id,reward,time\ne1,1,2026-01-31T09:31:20Z\ne2,1,2026-01-31T11:00:00Z\n",
        "spam.vw": spam(rng, 400),
        "houses.csv": houses(rng, 100),
        "train.svm": "1 1:0.5 3:2\n0 2:1\n1 1:0.7\n0 2:0.4 3:1\n",
        "points.tsv": ball(rng, 2000),
        "new-points.tsv": ball(rng, 500),
        "slots.json": json.dumps({"instance_id": True, "slots": slots}) + "\n",
        "shown.slots": "1 e1 2 11 12 1 0\n1 e2 1 13 1 0\n",
        "clicked.slots": "1 e1 1 0 1 1\n1 e2 1 0 1 0\n",
    }
    for name, text in files.items():
        (folder / name).write_bytes(gzip.compress(text.encode(), mtime=0) if name.endswith(".gz") else text.encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
