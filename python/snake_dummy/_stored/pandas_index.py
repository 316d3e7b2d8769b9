"""A pandas index as plain values, so that a pickle of Results depends on no version of pandas."""

import re
from ast import literal_eval
from contextlib import suppress
from typing import Any


def store_index(index: Any) -> dict[str, Any]:
    import pandas as pd

    if isinstance(index, pd.RangeIndex):
        return {"name": index.name, "range": (index.start, index.stop, index.step)}
    if isinstance(index, pd.MultiIndex):
        return {"levels": [store_index(index.get_level_values(at)) for at in range(index.nlevels)]}
    if isinstance(index, pd.CategoricalIndex):
        categories = store_index(index.categories)
        return {
            "name": index.name,
            "categories": categories,
            "codes": index.codes.tolist(),
            "ordered": pd.Categorical(index).ordered,
        }
    if isinstance(index, pd.IntervalIndex):
        sides = [store_index(index.left), store_index(index.right)]
        return {"name": index.name, "sides": sides, "closed": index.closed}
    # Times and periods go as text, which their dtype reads back.
    as_text = index.dtype.kind in "mM" or isinstance(index, pd.PeriodIndex)
    values = [
        None if missing else str(value) if as_text else value
        for value, missing in zip(index.tolist(), index.isna(), strict=True)
    ]
    return {"name": index.name, "values": values, "dtype": str(index.dtype)}


def restore_index(stored: dict[str, Any]) -> Any:
    import pandas as pd

    if "levels" in stored:
        return pd.MultiIndex.from_arrays([restore_index(level) for level in stored["levels"]])
    values: Any
    if "range" in stored:
        values = pd.RangeIndex(*stored["range"])
    elif "categories" in stored:
        categories = restore_index(stored["categories"])
        values = pd.Categorical.from_codes(stored["codes"], categories, stored["ordered"])
    elif "sides" in stored:
        left, right = map(restore_index, stored["sides"])
        values = pd.IntervalIndex.from_arrays(left, right, stored["closed"])
    else:
        values = _typed(stored["values"], stored["dtype"])
    return pd.Index(values, name=stored["name"])


def _typed(values: list[Any], dtype: str) -> Any:
    """pandas cannot read back the name of every dtype. The values are kept whatever it is."""
    import pandas as pd

    if zoned := re.fullmatch(r"datetime64\[(\w+), (.*)\]", dtype):
        moments = [value and pd.Timestamp(value).tz_convert("UTC") for value in values]
        index = pd.DatetimeIndex(moments, dtype=f"datetime64[{zoned[1]}, UTC]")
        with suppress(KeyError, ValueError, TypeError):
            return index.tz_convert(_zone(zoned[2]))
        return index
    with suppress(TypeError, ValueError, NotImplementedError, ImportError):
        if dtype.startswith("duration["):
            values = [value and pd.Timedelta(value) for value in values]
        return pd.Index(values, dtype=_dtype(dtype), tupleize_cols=False)
    return pd.Index(values, tupleize_cols=False)


def _zone(name: str) -> Any:
    if not (made := re.fullmatch(r"(tz\w+)\((.*)\)", name)):
        return name
    from dateutil import tz

    if made[1] == "tzoffset":
        return tz.tzoffset(*literal_eval(made[2]))
    if made[1] == "tzfile":  # its path is that on the machine that stored it
        return "dateutil/" + re.split(r"zoneinfo[/\\]", literal_eval(made[2]))[-1]
    return {"tzutc": tz.tzutc, "tzlocal": tz.tzlocal}[made[1]]()


def _dtype(name: str) -> Any:
    decimal = re.fullmatch(r"(decimal\d+)\((\d+), (-?\d+)\)\[pyarrow\]", name)
    coded = re.fullmatch(r"dictionary<values=(.*), indices=(\w+), ordered=(\d)>\[pyarrow\]", name)
    if not (decimal or coded):
        return name
    import pandas as pd
    import pyarrow as pa

    if coded:
        values, indices = map(pa.type_for_alias, coded.group(1, 2))
        return pd.ArrowDtype(pa.dictionary(indices, values, coded[3] == "1"))
    return decimal and pd.ArrowDtype(getattr(pa, decimal[1])(int(decimal[2]), int(decimal[3])))
