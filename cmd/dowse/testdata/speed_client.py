"""Makes one call of the Python client for each line of input, and prints the part of its result that is checked.

The arguments are the feature, the file of the page, its address, and the JSON of the call's other arguments.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

from dowse_client import Dowse, Html

feature, file, address, encoded = sys.argv[1:]
page, arguments = Html(Path(file).read_text(encoding="utf-8"), address), json.loads(encoded)
with Dowse() as dowse:
    calls: dict[str, Callable[[], object]] = {
        "read": lambda: dowse.read(page, **arguments),
        "extract": lambda: dowse.extract(page, **arguments),
        "items": lambda: dowse.items(page)[-1],
        "markdown": lambda: dowse.markdown(page).markdown,
    }
    for _ in sys.stdin:
        print(repr(calls[feature]()), flush=True)
