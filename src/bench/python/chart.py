"""Draws the chart: chart.py POINTS.json CHART.svg. A point is a row's label, its graph, its ratio and its target."""

import json
import sys
from itertools import cycle

import matplotlib
from matplotlib.figure import Figure

matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "linkpred", "font.size": 9})


def draw(points, file):
    labels = list(dict.fromkeys(point["label"] for point in points))
    graphs = list(dict.fromkeys(point["graph"] for point in points))
    figure = Figure(figsize=(10, 1.3 + 0.24 * len(labels)), layout="constrained")
    axes = figure.subplots()

    def plot(chosen, key, **style):
        axes.scatter([point[key] for point in chosen], [labels.index(point["label"]) for point in chosen], **style)

    plot([point for point in points if point["target"]], "target", marker="|", s=160, color="black", label="target")
    for graph, marker in zip(graphs, cycle("osD^vP")):
        plot([point for point in points if point["graph"] == graph], "ratio", marker=marker, alpha=0.75, label=graph)
    axes.axvline(1, color="grey", linewidth=0.8)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(lambda ratio, _: f"{ratio:,g}×")
    axes.set_xlabel("The peer's time over ours: left of 1× we are slower")
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(alpha=0.25)
    figure.legend(loc="outside upper center", ncols=min(8, len(graphs) + 1), frameon=False)
    figure.savefig(file, metadata={"Date": None})


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as source:
        draw(json.load(source), sys.argv[2])
