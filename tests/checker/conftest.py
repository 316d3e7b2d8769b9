from collections import Counter
from pathlib import Path

import pytest

SAMPLED = 2  # of a test's parameters


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The quick run takes only the first few parameters of each of the checker's tests."""
    seen = Counter()
    for item in items:
        if item.path.parent == Path(__file__).parent:
            seen[item.path, item.originalname] += 1
            if seen[item.path, item.originalname] > SAMPLED:
                item.add_marker(pytest.mark.slow)
