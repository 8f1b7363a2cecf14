"""Write the explorers' tables of controls and panels: ``python -m docs.tables``."""

import re
from pathlib import Path

import gsptutor as gt

PAGE = Path(__file__).with_name("explorers.md")
#: Settings that between them bring up every control and every panel.
STATES = {
    "WalkExplorer": [{}],
    "DiffusionExplorer": [
        {"method": m} for m in ("pagerank", "heat", "adaptive", "regularized", "filter")
    ],
    "WienerExplorer": [{"signal": [[node, 1] for node in range(34)]}],
    "SeriesExplorer": [{}, {"view": "annealing"}, {"series": "periodic"}],
    "SelectionExplorer": [
        {"given": [0]},
        {"method": "compressed_sensing"},
        {"game": True},
        {"oracle": True, "classes": ["…"]},
    ],
}


def table(name):
    rows, panels = {}, {}
    for state in STATES[name]:
        explorer = getattr(gt, name)("karate", **state)
        panels |= dict.fromkeys(f"`{panel.name}`" for panel in explorer._view.picture.panels)
        for setting, control in explorer._view.controls.items():
            label = f"**{control.label}**" if control.label else "on the picture"
            setting = f"`{setting}`" if setting in explorer._opening else ""
            if control.label or control.help:
                rows[f"| {label} | {setting} | {control.help} |"] = None
        explorer.close()
    head = "| control | setting | does |\n|---|---|---|"
    return "\n".join(["", head, *rows, "", f"Panels: {', '.join(panels)}.", ""])


def renewed(text):
    return re.sub(
        r"(?s)<!-- (\w+Explorer) -->.*?<!-- end -->",
        lambda found: f"<!-- {found[1]} -->\n{table(found[1])}\n<!-- end -->",
        text,
    )


if __name__ == "__main__":
    PAGE.write_text(renewed(PAGE.read_text("utf-8")), "utf-8")
