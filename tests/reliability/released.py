"""The code in the manual of the last release, which must keep working, and the files that it speaks of."""

import gzip
import json
import re
import subprocess
from pathlib import Path

from bench.support.process import CHECKOUT

RELEASE = "4a8670b"


def blocks(page: str, language: str) -> list[str]:
    """The code blocks of one language on a page."""
    text = subprocess.check_output(["git", "show", f"{RELEASE}:{page}"], cwd=CHECKOUT, text=True)
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def decision(number: int) -> str:
    """A line in the shape of Azure Personalizer's logs."""
    shown = number % 2
    plan = ["pro", "free"][number // 2 % 2]
    actions = [
        {"_tag": name, "i": {"constant": 1, "id": name}, "j": [{"topic": topic}]}
        for name, topic in {"a": "sport", "b": "music"}.items()
    ]
    line = {
        "_label_cost": -((plan == "pro") == shown),
        "_label_probability": 0.5,
        "_label_Action": shown + 1,
        "_labelIndex": shown,
        "o": [{"v": 1.0, "EventId": f"e{number}", "ActionTaken": False}],
        "Timestamp": "2026-01-31T09:30:00.0000000Z",
        "Version": "1",
        "EventId": f"e{number}",
        "a": [shown + 1, 2 - shown],
        "c": {"FromUrl": [{"user": {"plan": plan}}], "_multi": actions},
        "p": [0.5, 0.5],
        "VWState": {"m": "N/A"},
    }
    return json.dumps(line) + "\n"


def write_inputs(folder: Path) -> None:
    """Writes a small file under each name that the manual's examples read."""
    news = (CHECKOUT / "examples/news.vw").read_text()
    log = "".join(map(decision, range(200)))
    rows = "".join("\t".join(f"{row >> bit & 1}" for bit in [*range(10), 0]) + "\n" for row in range(200))
    slots = (CHECKOUT / "tests/golden/data/schema.json").read_text()
    parts = [(CHECKOUT / f"tests/golden/data/part-{part}.txt").read_text() for part in range(2)]
    files = {
        "log.vw new.vw today.vw.gz": news,
        "log.dsjson older.dsjson newer.dsjson decisions-1.dsjson.gz": log,
        "clicks.vw": "1 | a\n-1 | b\n" * 20,
        "letters.vw": "1 | a\n26 | z\n",
        "train.svm.zst train-1.svm.gz": "1 1:0.5\n0 2:1\n",
        "sales.csv": "price,zip,rooms\n3,8001,4\n1,1950,1\n",
        "shown.csv": "item,click,p,device\n1,1,0.5,phone\n2,0,0.5,phone\n",
        "log.csv": "item,click,p,device\ntea,1,0.5,phone\njam,0,0.5,phone\n",
        "visitors.csv": "device\nphone\n",
        "clicks.csv": "id,reward,time\ne1,1,2026-01-31T09:31:00Z\n",
        "rows.tsv new.tsv test.tsv": rows,
        "slots.json": slots,
        "shown-1.gz": parts[0],
        "rewards-1.gz": parts[1],
    }
    for names, text in files.items():
        for name in names.split():
            (folder / name).write_bytes(gzip.compress(text.encode(), 1) if name.endswith(".gz") else text.encode())


# The script that writes the models that the examples start from.
MODELS = """
    leveret --cb_explore_adf -q UA -d log.vw -f model.vw --quiet
    for name in model next other; do leveret convert -i model.vw -f $name.lvr; done
    leveret --auto -d shown.csv --action item --reward click --probability p -f items.lvr --quiet
"""
