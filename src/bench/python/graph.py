"""The graph as the Python peers hold it."""

import numpy as np
from scipy import sparse

THREADS = 2


class Graph:
    """Nodes are renumbered by falling degree, which suits the caches and lets top lists fill early."""

    def __init__(self, node_count, links):
        self.size = node_count
        self.ids = np.argsort(-np.bincount(links[:, :2].ravel(), minlength=node_count), kind="stable")
        self.index = np.argsort(self.ids).astype(np.int32)
        self.links = self.index[links[:, :2]]
        self.times = links[:, 2]
        self.matrix = self.adjacency(self.links)
        self.degree = np.diff(self.matrix.indptr)

    def adjacency(self, links):
        u, v = links.T
        ends = (np.concatenate([u, v]), np.concatenate([v, u]))
        return sparse.csr_array((np.ones(2 * len(links)), ends), shape=(self.size, self.size))

    def table(self, node1, node2, scores):
        """Scored pairs, under the ids that the nodes have in Neo4j."""
        return np.column_stack([self.ids[node1], self.ids[node2], scores])

    def best_new_links(self, source, scores, count):
        """The best rows of one source, from its score for every node."""
        scores[source] = 0
        scores[self.matrix.indices[self.matrix.indptr[source] : self.matrix.indptr[source + 1]]] = 0
        best = largest(scores, count)
        best = best[scores[best] > 0]
        return self.table(np.full(len(best), source), best, scores[best])


def largest(scores, count):
    """The places of the largest scores, in no order."""
    return np.argpartition(scores, -count)[-count:] if len(scores) > count else np.arange(len(scores))
