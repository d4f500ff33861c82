"""How large the text of an SVG is drawn."""

import re
from xml.etree import ElementTree


def assert_fits_a_phone(svg):
    root = ElementTree.fromstring(svg)
    assert float(root.get("viewBox").split()[2]) <= 360
    sizes = list(text_sizes(root))
    assert sizes and [(words, size) for words, size in sizes if size < 11.5] == []


def text_sizes(node, scale=1.0):
    """Each text with its size in the units of the viewBox."""
    for factor in re.findall(r"scale\(([\d.]+)\)", node.get("transform", "")):
        scale *= float(factor)
    if node.tag.endswith("}text") and node.text:
        yield node.text, scale * float(node.get("font-size"))
    for child in node:
        yield from text_sizes(child, scale)
