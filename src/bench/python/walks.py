"""The walk measures by SciPy's conjugate gradients. Each is timed over all the given sources or pairs together."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import cg, eigsh

DAMPING = 0.85


def best_of_each(graph, sources, count, row):
    return lambda: np.concatenate([graph.best_new_links(s, row(s), count) for s in graph.index[sources]])


def katz(graph, sources, count, tolerance):
    largest_eigenvalue = eigsh(graph.matrix, 1, which="LA", tol=1e-4, return_eigenvectors=False)[0]
    beta = 0.005
    while beta * largest_eigenvalue > 0.5:
        beta /= 2
    system = sparse.eye_array(graph.size, format="csr") - beta * graph.matrix

    def row(source):
        unit = np.zeros(graph.size)
        unit[source] = 1
        return cg(system, unit, rtol=tolerance)[0]

    return best_of_each(graph, sources, count, row)


def normalised(graph):
    """The adjacency matrix, divided on both sides by the roots of the degrees: Jacobi's preconditioner for free."""
    scale = 1 / np.sqrt(np.maximum(graph.degree, 1))
    scaling = sparse.diags_array(scale)
    return scale, scaling @ graph.matrix @ scaling


def rooted_page_rank(graph, sources, count, tolerance):
    scale, matrix = normalised(graph)
    system = (sparse.eye_array(graph.size) - DAMPING * matrix).tocsr()

    def row(source):
        restart = np.zeros(graph.size)
        restart[source] = (1 - DAMPING) * scale[source]
        return cg(system, restart, rtol=tolerance)[0] / scale

    return best_of_each(graph, sources, count, row)


def commute_time(graph, pairs, tolerance):
    scale, matrix = normalised(graph)
    laplacian = (sparse.eye_array(graph.size) - matrix).tocsr()
    component = connected_components(graph.matrix)[1]
    volume = np.bincount(component, graph.degree)
    u, v = graph.index[pairs].T

    def score(source, target):
        current = np.zeros(graph.size)
        current[source], current[target] = scale[source], -scale[target]
        return -volume[component[source]] * (current @ cg(laplacian, current, rtol=tolerance)[0])

    return lambda: graph.table(u, v, [score(*pair) for pair in zip(u, v)])
