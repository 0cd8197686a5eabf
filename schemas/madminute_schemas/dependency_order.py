"""Topological sorting of nodes that each depend on one other, as a variant does on its base."""

from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

Node = TypeVar("Node", bound=Hashable)


class DependencyOrder(NamedTuple, Generic[Node]):
    # Each node follows its dependency. Nodes in a cycle are omitted.
    order: list[Node]
    cycles: list[list[Node]]


def sort_by_dependency(dependencies: Mapping[Node, Node]) -> DependencyOrder[Node]:
    result: DependencyOrder[Node] = DependencyOrder([], [])
    seen: set[Node] = set()
    for start in dependencies:
        path, node = [], start
        while node in dependencies and node not in seen:
            seen.add(node)
            path.append(node)
            node = dependencies[node]
        if node in path:
            cycle_start = path.index(node)
            result.cycles.append(path[cycle_start:])
            del path[cycle_start:]
        result.order.extend(reversed(path))
    return result
