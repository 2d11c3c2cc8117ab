"""Serves the Python peers to the benchmark, for one graph: a JSON request a line in, a JSON reply a line out.

A request names a function as "module.function". The function takes the graph and the request's arguments, prepares
whatever a user would already have in memory, and returns the work to time. The work returns its answer as a table of
numbers, as a Part if it may stop at the cap, or as a function that makes the table off the clock. Tables travel in
files of little-endian doubles.
"""

import importlib
import json
import statistics
import sys
import time

import numpy as np

from graph import Graph, Part


def measure(work, seconds):
    """The median time of as many runs as start within these seconds, and the last answer."""
    times = []
    while sum(times) < seconds:
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return statistics.median(times), answer


def serve(links_file, node_count, answer_file):
    links = np.fromfile(links_file, "<f8").reshape(-1, 3).astype(np.int32)
    replies, sys.stdout = sys.stdout, sys.stderr
    graph = Graph(int(node_count), links)
    for line in sys.stdin:
        request = json.loads(line)
        module, function = request["function"].split(".")
        graph.cap = request["cap"]
        work = getattr(importlib.import_module(module), function)(graph, *request["arguments"])
        seconds, answer = measure(work, request["round"])
        answer = answer() if callable(answer) else answer
        table, share = answer if isinstance(answer, Part) else (answer, 1)
        table = np.atleast_2d(np.asarray(table, "<f8"))
        table.tofile(answer_file)
        reply = {"seconds": seconds / share, "estimated": bool(share < 1), "width": table.shape[1]}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
