"""Given pairs by NetworKit."""

import networkit
import numpy as np

from graph import THREADS


def adamic_adar(graph, pairs):
    networkit.setNumberOfThreads(THREADS)
    network = networkit.Graph(graph.size)
    network.addEdges(tuple(np.ascontiguousarray(graph.ids[graph.links].T, np.uint64)))
    network.sortEdges()
    pairs = [tuple(pair) for pair in pairs]

    def work():
        scored = networkit.linkprediction.AdamicAdarIndex(network).runOn(pairs)
        return lambda: [(u, v, score) for (u, v), score in scored]

    return work
