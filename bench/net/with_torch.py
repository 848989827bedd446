"""Prints the rows a second at which PyTorch trains a net: with_torch.py DIMS BATCH THREADS SECONDS."""

import importlib
import sys
import time
from itertools import pairwise

# Only the benchmark's own environment has it.
torch = importlib.import_module("torch")


def main() -> None:
    dims = [int(size) for size in sys.argv[1].split(",")]
    batch, threads, seconds = (int(word) for word in sys.argv[2:])
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    layers = [part for pair in pairwise(dims) for part in (torch.nn.Linear(*pair), torch.nn.SiLU())]
    net = torch.nn.Sequential(*layers[:-1])
    optimizer = torch.optim.Adam(net.parameters(), fused=True)
    # The batches are ready-made, and the loss is the cheapest.
    batches = [(torch.randn(batch, dims[0]), torch.rand(batch, dims[-1])) for _ in range(100)]

    def epoch() -> None:
        for inputs, targets in batches:
            optimizer.zero_grad()
            torch.nn.functional.mse_loss(net(inputs), targets).backward()
            optimizer.step()

    epoch()
    started = time.perf_counter()
    epochs = 0
    while time.perf_counter() - started < seconds:
        epoch()
        epochs += 1
    print(epochs * len(batches) * batch / (time.perf_counter() - started))


if __name__ == "__main__":
    main()
