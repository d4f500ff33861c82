"""Measuring a board that is drawn for a phone."""

import re
from xml.etree import ElementTree


def _walk(node, scale=1.0):
    for factor in re.findall(r"scale\(([\d.]+)", node.get("transform", "")):
        scale *= float(factor)
    yield node, scale
    for child in node:
        yield from _walk(child, scale)


def assert_fits_a_phone(svg):
    """At most 360 units wide, with no text under 11.5 units once it has been scaled."""
    root = ElementTree.fromstring(svg)
    assert float(root.get("viewBox").split()[2]) <= 360
    sizes = [
        (float(n.get("font-size")) * scale, n.text) for n, scale in _walk(root) if n.tag.endswith("}text")
    ]
    assert min(sizes)[0] >= 11.5, min(sizes)


def target_sizes(svg):
    """For each click, the shorter side of the largest rectangle or disc that takes it."""
    sizes = {}
    for target, outer in _walk(ElementTree.fromstring(svg)):
        if action := target.get("data-action"):
            sides = []
            for node, scale in _walk(target, outer):
                if node.tag.endswith("}rect"):
                    sides.append(scale * min(float(node.get("width")), float(node.get("height"))))
                elif node.tag.endswith("}circle"):
                    sides.append(scale * 2 * float(node.get("r")))
            sizes[action] = max(sides)
    return sizes
