"""A pandas index as plain values, so that a pickle of Results depends on no version of pandas."""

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
        values = pd.Index(stored["values"], dtype=stored["dtype"], tupleize_cols=False)
    return pd.Index(values, name=stored["name"])
