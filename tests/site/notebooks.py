"""Small notebooks, such as a teacher might write."""

import json


def notebook(*sources):
    """A source that starts with "# " is prose."""
    cells = []
    for source in sources:
        if source.startswith("# "):
            cells.append({"cell_type": "markdown", "metadata": {}, "source": source})
        else:
            old = [{"output_type": "stream", "name": "stdout", "text": "an old output"}]
            cells.append({"cell_type": "code", "metadata": {}, "source": source, "outputs": old})
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
