"""python_call.py FUNCTION ARGUMENTS prints the seconds of one call of the Python module.

A job on heats, tests or melts gets them as a pandas frame, whose loading is not timed.
"""

import json
import sys
import time

import pandas as pd

import remelt

ON_FRAMES = ("predict", "curve", "train", "evaluate", "calibrate", "age", "scheil")


def main() -> None:
    name, (positional, named) = sys.argv[1], json.loads(sys.argv[2])
    if name in ON_FRAMES:
        positional[0] = pd.read_csv(positional[0])
    start = time.perf_counter()
    getattr(remelt, name)(*positional, **named)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
