"""The files of NumPy, MATLAB and Weka."""

import io
import re
from math import prod
from pathlib import Path
from tokenize import TokenError
from typing import Any
from zlib import error as DamagedData

from stepwise.core.errors import InputError, Message
from stepwise.core.places import listing
from stepwise.reading.cells import check_cell_count
from stepwise.reading.files import within_limit
from stepwise.reading.tables.grids import Grid, grid_of_text
from stepwise.reading.tables.options import TableOptions

_NOT_NUMERIC = ("char", "cell", "struct", "object", "function", "opaque")


def grid_of_arff(text: str) -> Grid:
    preamble, *data = re.split(r"(?im)^[ \t]*@data\b", re.sub(r"(?m)^[ \t]*%.*", "", text))
    columns = re.findall(r"""(?im)^[ \t]*@attribute\s+('.*?'|".*?"|[^\s{]+)\s*(\w*)""", preamble)
    if not data or re.search(r"(?m)^[ \t]*\{", data[0]):
        raise InputError("This ARFF file lists no full rows under @data. Save it as CSV.")
    numeric = ("numeric", "real", "integer")
    return grid_of_text("\n" * preamble.count("\n") + data[0])._replace(
        headings=tuple(name.strip("'\"") for name, _ in columns),
        nominal=tuple(at for at, (_, kind) in enumerate(columns) if kind.lower() not in numeric),
    )


def load_npy(path: Path) -> Any:
    import numpy

    try:
        within_limit(path.stat().st_size)
        # Mapped, so that an array of too many cells is refused unread.
        return numpy.asarray(numpy.lib.format.open_memmap(path, "r"))
    except InputError:
        raise
    except (OSError, ValueError, OverflowError, SyntaxError, TokenError):
        raise InputError(
            "This is not a .npy file of plain numbers. Save a numeric array with numpy.save."
        ) from None


def load_mat(content: bytes, options: TableOptions) -> tuple[Any, Message]:
    """Return the variable that `sheet` names, or else the only matrix, with a note of its name."""
    try:
        from scipy.io import matlab
    except ImportError:
        raise InputError(
            'Reading .mat files needs SciPy. In the Stepwise folder, run: pip install ".[matlab]"'
        ) from None
    try:
        shapes = {
            n: s for n, s, kind in matlab.whosmat(io.BytesIO(content)) if kind not in _NOT_NUMERIC
        }
        matrices = [name for name, shape in shapes.items() if min(shape) > 1] or list(shapes)
        name, *others = [options.sheet] if options.sheet else matrices or [""]
        if others or name not in shapes:
            raise InputError(
                "Name the variable that holds the data with --sheet. The choices are: %(all)s.",
                all=listing(shapes) or "–",
            )
        names = [name, *{options.label_column} & {*shapes}]
        check_cell_count(sum(prod(shapes[each]) for each in names))
        variables = matlab.loadmat(io.BytesIO(content), variable_names=names)
    except InputError:
        raise
    except (matlab.MatReadError, DamagedData, NotImplementedError, OSError, TypeError, ValueError):
        raise InputError("This .mat file cannot be read. Save it again, with save -v7.") from None
    data, *labels = map(variables.get, names)
    if labels:  # the samples run the way that the labels fit
        by_rows = options.samples == "rows" or (not options.samples and len(data) == labels[0].size)
        features = data.T if by_rows else data
        data = {f"{name}{at}": row for at, row in enumerate(features, 1)}
        data[names[1]] = labels[0].ravel()
    return data, Message('The data is that of the variable "%(name)s".', name=name)
