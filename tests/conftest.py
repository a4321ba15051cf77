import json
from pathlib import Path

import pytest

from campaigns import limits

REFERENCE = Path(__file__).parents[2] / "shared"
PUBLISHED = REFERENCE / "rules" / "published-mechs.json"


def published_cases():
    """The book's sample mechs, which are not ours to ship. Empty where the reference folder is absent."""
    return {case["name"]: case for case in json.loads(PUBLISHED.read_text())["cases"]} if PUBLISHED.exists() else {}


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    limits.counters.reset()
