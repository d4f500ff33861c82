"""Jobs on sparse graphs. SciPy does the heavy ones where it is installed, and plain Python in a browser.

A graph is two arrays: the edges of node i lead to `target[first[i]:first[i + 1]]`.
"""

import heapq
import importlib.util
from collections import defaultdict
from functools import cache

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.signedinteger]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


@cache
def has_scipy() -> bool:
    return importlib.util.find_spec("scipy") is not None


def components(first: Indices, target: Indices) -> Indices:
    """Each node's strongly connected component, numbered so that no edge leads to a higher number."""
    if has_scipy():
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import connected_components

        size = len(first) - 1
        matrix = csr_array((np.ones(len(target), bool), target.copy(), first.astype(np.int32)), (size, size))
        matrix.sum_duplicates()
        matrix.data = np.broadcast_to(1.0, matrix.nnz)  # SciPy would make a float for each edge
        _, label = connected_components(matrix, connection="strong")
        del matrix
        # SciPy numbers components in this order. It does not promise to, so that is checked.
        has_edges = np.diff(first) > 0
        if (np.maximum.reduceat(label[target], first[:-1][has_edges]) <= label[has_edges]).all():
            return np.asarray(label)
    return np.array(_plain_components(first.tolist(), target.tolist()))


def leading_to(sources: Indices, targets: Indices, goal: Flags) -> Flags:
    """The nodes from which these edges can reach a goal."""
    if not goal.any():
        return goal
    before = defaultdict(list)
    for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
        before[target].append(source)
    found = goal.tolist()
    waiting = np.flatnonzero(goal).tolist()
    while waiting:
        for source in before[waiting.pop()]:
            if not found[source]:
                found[source] = True
                waiting.append(source)
    return np.array(found)


def expectations(rows: Indices, columns: Indices, chance: Floats, known: Floats, reorder: bool) -> Floats:
    """The x for which x[row] is known[row] plus the sum of chance * x[column] over that row's edges.

    Unless it is to `reorder` them, the unknowns are taken out in the order given.
    """
    if not len(rows):
        return known
    if not has_scipy():
        return _plain_expectations(rows, columns, chance, known)
    from scipy.sparse import csc_array
    from scipy.sparse.linalg import splu

    size = len(known)
    diagonal = np.arange(size)
    places = np.concatenate([diagonal, rows]), np.concatenate([diagonal, columns])
    system = csc_array((np.concatenate([np.ones(size), -chance]), places), shape=(size, size))
    order = "COLAMD" if reorder else "NATURAL"
    return np.asarray(splu(system, order, diag_pivot_thresh=0, relax=1, panel_size=1).solve(known))


_CROWDED = 400
"""When taking out one more unknown would cost this many products, the rest go to numpy as a dense matrix."""
_MOST_DENSE = 3000


def _plain_components(first: list[int], target: list[int]) -> list[int]:
    """Tarjan's method, with a list in place of recursion, which a long game would overflow."""
    size = len(first) - 1
    label = [-1] * size
    lowest = [-1] * size
    next_edge = first[:-1]
    unlabelled: list[int] = []
    labels = 0
    for root in range(size):
        if lowest[root] >= 0:
            continue
        lowest[root] = 0
        unlabelled.append(root)
        path = [(root, 0)]
        while path:
            node, place = path[-1]
            if next_edge[node] < first[node + 1]:
                child = target[next_edge[node]]
                if lowest[child] < 0:
                    lowest[child] = len(unlabelled)
                    path.append((child, len(unlabelled)))
                    unlabelled.append(child)
                    continue
                if label[child] < 0:
                    lowest[node] = min(lowest[node], lowest[child])
                next_edge[node] += 1
                continue
            path.pop()
            if lowest[node] == place:
                for member in unlabelled[place:]:
                    label[member] = labels
                del unlabelled[place:]
                labels += 1
    return label


def _plain_expectations(rows: Indices, columns: Indices, chance: Floats, known: Floats) -> Floats:
    """Gaussian elimination, which always takes out the unknown that costs least."""
    size = len(known)
    width = len(known.T)
    # Each equation maps an unknown to its factor. The known parts are factors of unknowns -1, -2 and so on.
    equations = [{-1 - column: value for column, value in enumerate(row)} for row in known.tolist()]
    users: defaultdict[int, set[int]] = defaultdict(set)
    for row, column, factor in zip(rows.tolist(), columns.tolist(), chance.tolist(), strict=True):
        equations[row][column] = equations[row].get(column, 0.0) + factor
        users[column].add(row)

    def cost(unknown: int) -> int:
        return (len(equations[unknown]) - width) * len(users[unknown])

    queue = sorted((cost(unknown), unknown) for unknown in range(size))
    taken_out = []
    while queue and (queue[0][0] < _CROWDED or len(queue) > _MOST_DENSE):
        expected, unknown = heapq.heappop(queue)
        if cost(unknown) > expected:
            heapq.heappush(queue, (cost(unknown), unknown))
        else:
            _take_out(unknown, equations, users)
            taken_out.append(unknown)

    left = [unknown for _, unknown in queue]
    dense = _solve_dense(left, equations, width)
    solved = np.empty((size, width))
    for column in range(width):
        values = [0.0] * (size + width)
        values[-1 - column] = 1.0
        for unknown, value in zip(left, dense[:, column].tolist(), strict=True):
            values[unknown] = value
        for unknown in reversed(taken_out):
            values[unknown] = sum([factor * values[other] for other, factor in equations[unknown].items()])
        solved[:, column] = values[:size]
    return solved


def _take_out(unknown: int, equations: list[dict[int, float]], users: defaultdict[int, set[int]]) -> None:
    """Solve an equation for its own unknown, and put that into every other equation that uses it."""
    equation = equations[unknown]
    if unknown in equation:
        leaving = 1 - equation.pop(unknown)
        users[unknown].remove(unknown)
        for other in equation:
            equation[other] /= leaving
    for user in users[unknown]:
        changed = equations[user]
        weight = changed.pop(unknown)
        for other, factor in equation.items():
            changed[other] = changed.get(other, 0.0) + weight * factor
    for other in equation:
        if other >= 0:
            users[other].remove(unknown)
            users[other] |= users[unknown]


def _solve_dense(left: list[int], equations: list[dict[int, float]], width: int) -> Floats:
    place = {unknown: index for index, unknown in enumerate(left)}
    system = np.eye(len(left))
    known = np.zeros((len(left), width))
    for row, unknown in enumerate(left):
        for other, factor in equations[unknown].items():
            if other < 0:
                known[row, -1 - other] = factor
            else:
                system[row, place[other]] -= factor
    return np.asarray(np.linalg.solve(system, known), dtype=np.float64)
