"""The common-neighbour measures by SciPy: a sparse product in blocks of rows, on two threads.

SciPy releases the interpreter's lock while it multiplies. A whole-graph answer needs only the upper triangle. A hugely
negative diagonal in the left factor marks the known links within the product itself, which is cheaper than any mask.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from graph import THREADS, largest

STEPS_IN_BLOCK = 4e6
KNOWN = -1e12
TIE = 1e-11

MIDDLE_WEIGHTS = {"adamicAdar": lambda degree: 1 / np.log(np.maximum(degree, 2))}
DIVISORS = {"jaccard": lambda common, first, second: first + second - common}


class Product:
    def __init__(self, matrix, measure, triangle):
        self.matrix, self.triangle = matrix, triangle
        self.divisor = DIVISORS.get(measure)
        counts = np.diff(matrix.indptr)
        self.degree = counts.astype(float)
        self.weighted = matrix.copy()
        self.weighted.data = MIDDLE_WEIGHTS.get(measure, np.ones_like)(self.degree)[matrix.indices]
        self.left = self.weighted + KNOWN * sparse.eye_array(len(counts), format="csr")
        later = np.repeat(matrix.indptr[1:], counts) - np.arange(matrix.nnz)
        steps = np.bincount(matrix.indices, later if triangle else np.repeat(counts, counts), len(counts)).cumsum()
        blocks = max(4 * THREADS, int(steps[-1] / STEPS_IN_BLOCK))
        cuts = np.unique([0, *np.searchsorted(steps, np.arange(1, blocks) * steps[-1] / blocks), len(counts)])
        self.blocks = np.random.default_rng(1).permutation(np.column_stack([cuts[:-1], cuts[1:]])).tolist()

    def block(self, first, end):
        """The scores of these rows. In a triangle, columns count from the first row."""
        offset = first if self.triangle else 0
        scores = self.left[first:end] @ (self.matrix[:, offset:] if offset else self.matrix)
        if self.divisor:
            row_degree = np.repeat(self.degree[first:end], np.diff(scores.indptr))
            scores.data /= self.divisor(scores.data, row_degree, self.degree[offset:][scores.indices])
        return scores

    def map(self, reduce):
        """reduce(first row, scores) of each block."""
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(lambda rows: reduce(rows[0], self.block(*rows)), self.blocks))


def rows_of(scores):
    return np.repeat(np.arange(scores.shape[0], dtype=np.int32), np.diff(scores.indptr))


def top_n(graph, measure, count):
    product = Product(graph.matrix, measure, triangle=True)

    def work():
        threshold = 0

        def best(first, scores):
            nonlocal threshold
            places = np.flatnonzero(scores.data > threshold)
            rows, columns = rows_of(scores)[places], scores.indices[places]
            upper = np.flatnonzero(columns > rows)
            values = scores.data[places[upper]]
            top = largest(values, count)
            if len(top) == count:
                threshold = max(threshold, values[top].min())
            return graph.table(first + rows[upper[top]], first + columns[upper[top]], values[top])

        table = np.concatenate(product.map(best))
        return table[largest(table[:, 2], count)]

    return work


def padded_rows(scores, nodes, count):
    """Rows of like length as one dense array each, so that no loop runs over the rows. A node scores 0 with itself."""
    lengths = np.diff(scores.indptr)
    scores.data[scores.indices == np.repeat(nodes.astype(np.int32), lengths)] = 0
    sizes = np.ceil(2 * np.log2(np.maximum(lengths, count)))
    for size in np.unique(sizes):
        rows = np.flatnonzero(sizes == size)
        columns = np.arange(max(count, lengths[rows].max()), dtype=np.int32)
        padded = scores.data.take(scores.indptr[rows, None] + columns, mode="clip")
        padded[columns >= lengths[rows, None]] = 0
        yield rows, padded


def top_k(graph, measure, count):
    product = Product(graph.matrix, measure, triangle=False)

    def best(first, scores):
        tables = []
        for rows, padded in padded_rows(scores, first + np.arange(scores.shape[0]), count):
            top = np.argpartition(padded, -count)[:, -count:]
            values = np.take_along_axis(padded, top, 1)
            row, rank = np.nonzero(values > 0)
            targets = scores.indices[scores.indptr[rows[row]] + top[row, rank]]
            tables.append(graph.table(first + rows[row], targets, values[row, rank]))
        return np.concatenate(tables)

    return lambda: np.concatenate(product.map(best))


def recall_at(count, product, sources, found):
    """From the source and the score of each positive, in both its orders. Only those sources' rows are multiplied."""
    nodes, row_of = np.unique(sources, return_inverse=True)
    last, chance = np.zeros(len(nodes)), np.zeros(len(nodes))
    candidates = np.count_nonzero(product.degree) - 1 - product.degree[nodes]

    def rank(block):
        scores = product.left[nodes[block]] @ product.matrix
        for rows, padded in padded_rows(scores, nodes[block], count):
            kth = np.maximum(np.partition(padded, -count)[:, -count], 0)
            above = np.count_nonzero(padded > kth[:, None] + TIE, 1)
            reaching = np.where(kth > 0, np.count_nonzero(padded > kth[:, None] - TIE, 1), candidates[block[rows]])
            last[block[rows]], chance[block[rows]] = kth, np.minimum(1, (count - above) / (reaching - above))

    steps = (product.matrix @ product.degree)[nodes].cumsum()
    blocks = max(THREADS, int(steps[-1] / STEPS_IN_BLOCK))
    cuts = np.unique(np.searchsorted(steps, np.arange(1, blocks) * steps[-1] / blocks) + 1)
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(rank, np.split(np.arange(len(nodes)), cuts[cuts < len(nodes)])))
    hits = np.where(found > last[row_of] + TIE, 1, (found > last[row_of] - TIE) * chance[row_of])
    return np.mean(np.bincount(row_of, hits) / np.bincount(row_of))


def evaluate_adamic_adar(graph, as_of, top_k):
    """Precision, AUROC, average precision and recallAtK over all candidates. scikit-learn gets the candidates as
    weighted bins, one at each score of a positive and one between two such scores, which is exact and spares it a
    huge sort."""
    from sklearn.metrics import average_precision_score, roc_auc_score

    def work():
        visible = graph.adjacency(graph.links[graph.times <= as_of])
        product = Product(visible, "adamicAdar", triangle=True)
        hidden = graph.links[graph.times > as_of]
        u, v = hidden[(product.degree[hidden] > 0).all(1)].T
        found = product.weighted[u].multiply(visible[v]).sum(1)
        recall = recall_at(top_k, product, np.concatenate([u, v]), np.tile(found, 2))
        found.sort()
        starts = np.flatnonzero(np.diff(found, prepend=-1) > 2 * TIE)
        levels, positives = found[starts], np.diff(starts, append=len(found))
        edges = np.column_stack([levels - TIE, levels + TIE]).ravel()

        def count_above(first, scores):
            values = np.sort(scores.data[scores.indices > rows_of(scores)])
            return len(values) - np.searchsorted(values, edges)

        nodes = np.count_nonzero(product.degree)
        candidates = nodes * (nodes - 1) // 2 - visible.nnz // 2
        above = np.where(edges < 0, candidates, sum(product.map(count_above)))
        in_bin = -np.diff([candidates, *above, 0])
        in_top = np.clip((len(found) - above[1::2]) / in_bin[1::2], 0, 1)
        in_bin[1::2] = np.maximum(in_bin[1::2] - positives, 0)
        bins = np.arange(len(in_bin))
        labels = np.concatenate([np.zeros(len(bins)), np.ones(len(levels))])
        scores, weights = np.concatenate([bins, bins[1::2]]), np.concatenate([in_bin, positives])
        return [
            positives @ in_top / len(found),
            roc_auc_score(labels, scores, sample_weight=weights),
            average_precision_score(labels, scores, sample_weight=weights),
            recall,
        ]

    return work
