"""The walk measures by SciPy, igraph and NetworkX. Each is timed over all the given sources or pairs together."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import cg, eigsh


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


def rooted_page_rank(graph, sources, count):
    import igraph

    network = igraph.Graph(graph.size, graph.links)
    return best_of_each(
        graph, sources, count, lambda s: np.array(network.personalized_pagerank(damping=0.85, reset_vertices=int(s)))
    )


def sim_rank(graph, sources, count):
    import networkx

    network = networkx.from_scipy_sparse_array(graph.matrix)

    def row(source):
        scores = networkx.simrank_similarity(network, int(source), importance_factor=0.8, tolerance=1e-6)
        return np.array(list(scores.values()))

    return best_of_each(graph, sources, count, row)


def commute_time(graph, pairs, tolerance):
    """Conjugate gradients on the Laplacian, scaled on both sides by the degrees: Jacobi's preconditioner for free."""
    scale = 1 / np.sqrt(np.maximum(graph.degree, 1))
    scaling = sparse.diags_array(scale)
    laplacian = (sparse.eye_array(graph.size) - scaling @ graph.matrix @ scaling).tocsr()
    component = connected_components(graph.matrix)[1]
    volume = np.bincount(component, graph.degree)
    u, v = graph.index[pairs].T

    def score(source, target):
        current = np.zeros(graph.size)
        current[source], current[target] = scale[source], -scale[target]
        return -volume[component[source]] * (current @ cg(laplacian, current, rtol=tolerance)[0])

    return lambda: graph.table(u, v, [score(*pair) for pair in zip(u, v)])
