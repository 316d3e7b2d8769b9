"""What only some users install."""

from types import ModuleType


def import_pyarrow() -> ModuleType:
    try:
        import pyarrow
    except ImportError:
        raise ImportError("this table needs the extra [arrow]: pip install pyarrow") from None
    module: ModuleType = pyarrow
    return module
