"""Serves the Python peers to the benchmark, for one graph: peers.py FOLDER NODE_COUNT.

A peer is a function that takes the graph and some arguments, prepares whatever a user would already have in memory,
and returns the work to time. The work returns its answer as a table of numbers, or as a function that makes the table
off the clock. Each request is a line of JSON, and each reply a line with a number:

    ["prepare", "module.function", arguments]   the number of the new task
    ["seconds", task]                           the time of one run
    ["answer", task]                            the width of the table that it wrote to FOLDER/answer
"""

import importlib
import json
import sys
import time
from pathlib import Path

import numpy as np

from graph import Graph


def serve(folder, node_count):
    replies, sys.stdout = sys.stdout, sys.stderr
    graph = Graph(node_count, np.fromfile(folder / "links", "<i8").reshape(-1, 3))
    tasks = []
    for line in sys.stdin:
        match json.loads(line):
            case ["prepare", name, arguments]:
                module, function = name.split(".")
                tasks.append(getattr(importlib.import_module(module), function)(graph, *arguments))
                reply = len(tasks) - 1
            case ["seconds", task]:
                start = time.perf_counter()
                tasks[task]()
                reply = time.perf_counter() - start
            case ["answer", task]:
                answer = tasks[task]()
                table = np.atleast_2d(np.asarray(answer() if callable(answer) else answer, "<f8"))
                table.tofile(folder / "answer")
                reply = table.shape[1]
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    serve(Path(sys.argv[1]), int(sys.argv[2]))
