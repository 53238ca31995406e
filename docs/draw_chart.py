"""Draw the README's chart from the first table of the benchmarks: python docs/draw_chart.py docs/chart.svg"""

import re
import sys
from pathlib import Path

from matplotlib import pyplot, ticker

PAGE = Path(__file__).with_name("benchmarks.md")
OURS, PEERS = "#0b62d6", "#6b7280"


def read_table() -> list[dict[str, str]]:
    table = re.findall(r"(?m)(?:^\|.*\n)+", PAGE.read_text(encoding="utf-8").replace("`", "").replace("*", ""))[0]
    names, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
    return [dict(zip(names, row, strict=True)) for row in rows]


def main() -> None:
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "chart", "font.size": 11})
    figure, axes = pyplot.subplots(figsize=(7.5, 3.8), layout="constrained")
    for row in read_table():
        point = float(row["Seconds"]), float(row["Mean"])
        colour, rise = (OURS, -17) if row["Tool"].startswith("tsqa") else (PEERS, 8)  # so that labels never meet
        axes.plot(*point, "o", color=colour, markersize=8)
        axes.annotate(row["Tool"], point, (0, rise), textcoords="offset points", ha="center", color=colour)
    axes.set(xscale="log", xlabel="Seconds for 500 questions, on two cores", ylabel="Right sentence first")
    axes.xaxis.set_major_locator(ticker.LogLocator(subs=(1, 3)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.margins(0.13)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(sys.argv[1], metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
