"""PyTorch's side of race.py: with_torch.py DEVICE COMMAND..., with the commands of native/examples/gpu_bench."""

import importlib
import json
import statistics
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

# Only the benchmark's own environment has it.
torch = importlib.import_module("torch")

DEVICE = sys.argv[1]
IDS = 39

Work = Callable[[], None]


def captured(work: Work) -> Work:
    """The work as one CUDA graph, which leaves out the cost of launching it. It has been done three times by then."""
    if DEVICE != "cuda":
        return work
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        for _ in range(3):
            work()
    torch.cuda.current_stream().wait_stream(side)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    replay: Work = graph.replay
    return replay


def seconds(work: Work) -> float:
    """The median of seven runs, after one that is not timed."""
    times = []
    for _ in range(8):
        started = time.perf_counter()
        work()
        if DEVICE == "cuda":
            torch.cuda.synchronize()
        times.append(time.perf_counter() - started)
    return statistics.median(times[1:])


def dense(bits: str) -> dict[str, float]:
    """A plain copy is as fast as the card's memory can go. PyTorch has no fused Adagrad for CUDA."""
    steps = 100
    weights = torch.rand(2 ** int(bits), device=DEVICE)
    weights.grad = torch.rand_like(weights)
    optimizer = torch.optim.Adagrad([weights], lr=0.01, foreach=True)
    copy = torch.empty_like(weights)

    def copies() -> None:
        for _ in range(steps):
            copy.copy_(weights.grad)

    def updates() -> None:
        for _ in range(steps):
            optimizer.step()

    return {"copy_seconds": seconds(copies) / steps, "seconds": seconds(updates) / steps}


def linear(file: str, bits: str, batch: str) -> dict[str, float]:
    """The better of sweeping the table and visiting the touched weights, each with a whole pass in one graph."""
    rows = torch.frombuffer(bytearray(Path(file).read_bytes()), dtype=torch.int32).view(-1, 1 + IDS).to(DEVICE)
    ids = (rows[:, 1:] & (2 ** int(bits) - 1)).long()
    clicks = (rows[:, 0] > 0).float()
    batches = [(some.reshape(-1), labels) for some, labels in zip(ids.split(int(batch)), clicks.split(int(batch)))]
    weights, squares, gradient = (torch.zeros(2 ** int(bits), device=DEVICE) for _ in range(3))

    def sweep(_: Any) -> None:
        squares.addcmul_(gradient, gradient)
        weights.addcdiv_(gradient, squares.sqrt().add_(1e-18), value=-0.05)
        gradient.zero_()

    def visit(touched: Any) -> None:
        # An id that comes twice writes the same numbers twice.
        gradients = gradient[touched]
        sums = squares[touched].addcmul_(gradients, gradients)
        squares[touched] = sums
        weights[touched] = weights[touched].addcdiv_(gradients, sums.sqrt_().add_(1e-18), value=-0.05)
        gradient.index_fill_(0, touched, 0.0)

    def one_pass(update: Callable[[Any], None], losses: list[float] | None = None) -> None:
        for touched, labels in batches:
            scores = weights[touched].view(-1, IDS).sum(1)
            if losses is not None:
                loss = torch.nn.functional.binary_cross_entropy_with_logits(scores, labels, reduction="sum")
                losses.append(float(loss))
            gradient.index_add_(0, touched, (scores.sigmoid_() - labels)[:, None].expand(-1, IDS).reshape(-1))
            update(touched)

    losses: list[float] = []
    one_pass(visit, losses)
    best = min(seconds(captured(lambda: one_pass(sweep))), seconds(captured(lambda: one_pass(visit))))
    return {"rate": len(rows) / best, "loss": sum(losses) / len(rows)}


def net(dims: str, batch: str, _rows: str) -> dict[str, float]:
    """Fused Adam in a graph, in f32. The batches are ready-made, and the loss is the cheapest."""
    sizes = [int(word) for word in dims.split(",")]
    size = int(batch)
    layers = [part for pair in pairwise(sizes) for part in (torch.nn.Linear(*pair), torch.nn.SiLU())]
    model = torch.nn.Sequential(*layers[:-1]).to(DEVICE)
    optimizer = torch.optim.Adam(model.parameters(), fused=True, capturable=DEVICE == "cuda")
    batches = [[torch.rand(size, width, device=DEVICE) for width in (sizes[0], sizes[-1])] for _ in range(64)]

    def steps() -> None:
        for inputs, targets in batches:
            optimizer.zero_grad()
            torch.nn.functional.mse_loss(model(inputs), targets).backward()
            optimizer.step()

    return {"rate": len(batches) * size / seconds(captured(steps))}


def adapter() -> dict[str, str]:
    name = torch.cuda.get_device_name() if DEVICE == "cuda" else "the processor"
    return {"name": f"PyTorch {torch.__version__} on {name}"}


COMMANDS: dict[str, Callable[..., Any]] = {"adapter": adapter, "dense": dense, "linear": linear, "net": net}

if __name__ == "__main__":
    print(json.dumps(COMMANDS[sys.argv[2]](*sys.argv[3:])))
