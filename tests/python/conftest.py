"""The module comes from PYTHONPATH, or else from the release build."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "build/release/python"))
