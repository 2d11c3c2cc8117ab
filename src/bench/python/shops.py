"""RP3beta for every user by SciPy, in blocks of users on two threads.

The first two steps are a sparse product. By the third, a user reaches most items, so that step multiplies the sparse
matrix by a dense block in single precision, which SciPy vectorises. The popular items give each user a lower bound on
the k-th score, and only the scores that reach it are sorted.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from graph import THREADS

USERS_IN_BLOCK = 32
POPULAR_ITEMS = 2048


def rp3beta(graph, alpha, beta, count):
    users, items = (np.unique(side) for side in graph.links.T)
    bought = graph.matrix[users][:, items].astype(np.float32)

    def discount(nodes, exponent):
        return sparse.diags_array(graph.degree[nodes] ** -exponent, dtype=np.float32)

    to_users = (discount(items, alpha) @ bought.T).tocsr()
    to_items = (discount(items, beta) @ bought.T @ discount(users, alpha)).tocsr()

    def best(first):
        block = bought[first : first + USERS_IN_BLOCK]
        scores = to_items @ (block @ to_users).T.toarray(order="C")
        scores[block.nonzero()[::-1]] = 0
        bound = np.partition(np.ascontiguousarray(scores[:POPULAR_ITEMS].T), -count)[:, -count]
        item, user = np.divmod(np.flatnonzero(scores >= np.maximum(bound, 1e-30)), block.shape[0])
        values = scores[item, user]
        order = np.argsort((user << 32) - values.view(np.int32))
        rank = np.arange(len(order)) - np.searchsorted(user[order], user[order])
        top = order[rank < count]
        return graph.table(users[first + user[top]], items[item[top]], values[top])

    def work():
        with ThreadPoolExecutor(THREADS) as pool:
            return np.concatenate(list(pool.map(best, range(0, len(users), USERS_IN_BLOCK))))

    return work
