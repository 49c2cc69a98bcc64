"""Charts as inline SVG. The page's stylesheet colours them."""

from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

import pygal
from markupsafe import Markup
from pygal.etree import etree
from pygal.style import Style

# The library measures labels as if they were of a fixed width, which overstates them.
_STYLE = Style(label_font_size=10, major_label_font_size=10, value_font_size=12)
_COMMON = {"css": [], "js": [], "style": _STYLE, "show_legend": False, "truncate_label": -1, "margin": 6}


def columns(title: str, labels: Sequence[str], series: Mapping[str, Sequence[int]]) -> Markup:
    chart = pygal.Bar(
        **_COMMON,
        width=540,
        height=220,
        margin_top=22,
        show_y_labels=False,
        print_values=True,
        print_values_position="top",
        value_formatter=_short,
    )
    return _drawn(chart, title, labels, {name: [count or None for count in counts] for name, counts in series.items()})


def weights(title: str, by_level: Mapping[str, float], bounds: tuple[float, float]) -> Markup:
    """Bars on one scale for all fields, so that they can be compared."""
    chart = pygal.HorizontalStackedBar(
        **_COMMON,
        width=340,
        height=20 * len(by_level) + 34,
        range=bounds,
        max_scale=5,
        min_scale=2,
        value_formatter=lambda weight: f"{weight:g}",
    )
    found = list(by_level.values())[::-1]
    series = {"For": [w if w >= 0 else None for w in found], "Against": [w if w < 0 else None for w in found]}
    # Labels of one length give every chart the same margin.
    labels = [f"{level.replace('_', ' ')}  {weight:+.1f}".rjust(22) for level, weight in by_level.items()]
    return _drawn(chart, title, labels[::-1], series)


def lines(title: str, labels: Sequence[str], series: Mapping[str, Sequence[int]]) -> Markup:
    chart = pygal.Line(
        **_COMMON,
        width=540,
        height=220,
        margin_right=14,
        margin_top=16,
        include_x_axis=True,
        max_scale=5,
        min_scale=2,
        order_min=0,
        dots_size=3.5,
        value_formatter=_short,
    )
    return _drawn(chart, title, labels, series)


def _short(count: float) -> str:
    return f"{count / 1e6:.3g}M" if count >= 1e6 else f"{count / 1e3:.0f}k" if count >= 1e5 else f"{count:,.0f}"


def _drawn(chart: Any, title: str, labels: Sequence[str], series: Mapping[str, Sequence[float | None]]) -> Markup:
    etree.to_etree()
    chart.x_labels = list(labels)
    for name, values in series.items():
        chart.add(name, list(values))
    svg = chart.render_tree()
    # Its script, stylesheet and tooltips serve a chart that stands alone.
    for parent in list(svg.iter()):
        for child in list(parent):
            is_tooltip = "tooltip-overlay" in child.get("class", "")
            if is_tooltip or child.tag in ("defs", "desc", "title", ElementTree.Comment):
                parent.remove(child)
    svg.attrib = {"viewBox": svg.get("viewBox"), "class": "chart", "role": "img", "aria-label": title}
    return Markup(ElementTree.tostring(svg, encoding="unicode"))
