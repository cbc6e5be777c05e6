"""Times networkx or SciPy on a file that init.lua wrote. Prints the seconds and a checksum."""
import json
import sys
import time


def difference(a, b):
    return 1 - len(a & b) / len(a | b) if a != b else 0


def distances(path):
    import networkx

    def graph(flat):
        # networkx would pair a self-loop with an ordinary edge, so loops go into their nodes.
        made = networkx.MultiDiGraph()
        for i, node in enumerate(flat["nodes"], 1):
            made.add_node(i, actions=node["actions"], loops=[])
        for edge in flat["edges"]:
            if edge["from"] == edge["to"]:
                made.nodes[edge["from"]]["loops"].append(set(edge["sensors"]))
            else:
                made.add_edge(edge["from"], edge["to"], sensors=set(edge["sensors"]))
        return made

    def pair_loops(a, b):
        if not a or not b:
            return len(a) + len(b)
        return min(difference(a[0], b[i]) + pair_loops(a[1:], b[:i] + b[i + 1:])
                   for i in range(len(b))) if len(a) <= len(b) else pair_loops(b, a)

    def change_node(a, b):
        return (a["actions"] != b["actions"]) + pair_loops(a["loops"], b["loops"])

    def whole_node(node):
        return 1 + len(node["loops"])

    def distance(a, b):
        return networkx.graph_edit_distance(
            a, b, node_subst_cost=change_node, node_del_cost=whole_node, node_ins_cost=whole_node,
            edge_subst_cost=lambda a, b: difference(a["sensors"], b["sensors"]))

    with open(path) as file:
        pairs = [(graph(pair["a"]), graph(pair["b"])) for pair in json.load(file)]
    distance(*[networkx.subgraph(side, [1, 2]) for side in pairs[0]])  # loads SciPy
    start = time.process_time()
    found = [distance(a, b) for a, b in pairs]
    return time.process_time() - start, "/".join("%.6f" % each for each in found)


def assignments(path, size, count):
    import numpy
    from scipy.optimize import linear_sum_assignment

    matrices = list(numpy.fromfile(path).reshape(int(count), int(size), int(size)))
    start = time.process_time()
    found = [linear_sum_assignment(matrix) for matrix in matrices]
    seconds = time.process_time() - start
    return seconds, int(sum(matrix[cells].sum() for matrix, cells in zip(matrices, found)))


print(*{"networkx": distances, "scipy": assignments}[sys.argv[1]](*sys.argv[2:]))
