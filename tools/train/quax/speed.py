"""Prints how many positions of the standard size PyTorch judges in a second, on one thread, for each size of batch."""

import argparse
import time

import torch

from model import Network
from samples import PLANES

SIZE = 11
SECONDS = 1


def measure(network: Network, batch: int) -> float:
    planes = torch.rand(batch, SIZE, SIZE, PLANES)
    network(planes)
    began, positions = time.perf_counter(), 0
    while time.perf_counter() - began < SECONDS:
        network(planes)
        positions += batch
    return positions / (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, default=4, help="the network's depth")
    network = Network(parser.parse_args().blocks).eval()
    torch.set_num_threads(1)
    with torch.inference_mode():
        for batch in (1, 4, 16, 64, 256):
            print(f"batches of {batch}: {measure(network, batch):.0f}")


if __name__ == "__main__":
    main()
