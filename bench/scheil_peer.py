"""scheil_peer.py SI MG prints the seconds of a freezing path by the scheil package.

It uses the COST 507 database that pycalphad ships.
"""

import sys
import warnings
from importlib.resources import files

from measure import seconds_of
from pycalphad import Database, variables
from scheil import simulate_scheil_solidification
from threadpoolctl import threadpool_limits

# Only the phases that form, which spares the peer most of the database.
PHASES = ["LIQUID", "FCC_A1", "DIAMOND_A4", "MG2SI"]
START_K = 910  # just above the liquidus of 5 wt% Si


def seconds(silicon: float, magnesium: float) -> float:
    """For contents in wt%, in steps of 1 K, without the loading of the database."""
    with warnings.catch_warnings(action="ignore"):  # of entries that these phases do not use
        database = Database(str(files("pycalphad") / "tests/databases/COST507.tdb"))
    by_mass = {variables.W("SI"): silicon / 100, variables.W("MG"): magnesium / 100}
    melt = variables.get_mole_fractions(by_mass, "AL", database)
    elements = ["AL", "SI", "MG", "VA"]
    with threadpool_limits(limits=1):
        return seconds_of(
            lambda: simulate_scheil_solidification(database, elements, PHASES, melt, START_K, 1.0)
        )


if __name__ == "__main__":
    print(seconds(*map(float, sys.argv[1:])))
