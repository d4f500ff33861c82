"""`flightlib pool`: a class's trials from several sheets, with their interval."""

import argparse
import sys
from pathlib import Path

from ...core.formats.files import read_bytes
from ...core.garbage import uncollected
from ...core.text import count, listing, printable, quote
from .. import pooling
from ..pooling import Columns, ColumnsError, Pool


@uncollected()
def run(options: argparse.Namespace) -> int:
    columns = Columns(options.name, options.trials, options.successes)
    file_names = [Path(path).name for path in options.files]
    sources: dict[str, Pool] = {}
    for path in options.files:
        source = Path(path).name if file_names.count(Path(path).name) == 1 else path
        if source in sources:
            sources[source].notes.append(f"{source} is given twice. It is counted once.")
        else:
            sources[source] = _read(path, source, columns)
    pool = pooling.combine(sources)
    if not pool.entries and not pool.faults:
        pool.faults.append("There is no row to count below the header.")
    sys.stderr.write("".join(f"{printable(line)}\n" for line in pool.faults + pool.remarks))
    if pool.entries:
        share = pool.estimate
        print(f"{pool.successes} successes in {pool.trials} trials, from {count(len(pool.entries), 'row')}")
        print(f"share {share.value:.3f}, 95% Wilson interval {share.low:.3f} to {share.high:.3f}")
    return 1 if pool.faults else 0


def _read(path: str, source: str, columns: Columns) -> Pool:
    """A file that cannot be read gives a pool that says so, and the other files still count."""
    try:
        return pooling.read(read_bytes(path, pooling.SIZE_LIMIT), source, columns)
    except OSError as error:
        fault = f"Cannot read {path}: {error.strerror}."
    except ColumnsError as error:
        headings = listing(map(quote, error.headings))
        fault = f"{error} It has {headings}. Name the columns with --name, --trials and --successes."
    except ValueError as error:
        fault = str(error)
    return Pool(faults=[fault])
