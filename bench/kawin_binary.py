"""The binary precipitation benchmark, solved by kawin on one core.

It is a numerical benchmark, not a calibrated alloy: the constants below define it.
Run with some times, it prints the state at those times.
"""

import argparse
import math
import sys
import time

import numpy as np
from kawin.precipitation import MatrixParameters, PrecipitateModel, PrecipitateParameters
from kawin.solver import explicitEulerIterator
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

type Array = NDArray[np.float64]

AVOGADRO = 6.022e23  # 1/mol
TEMPERATURE = 623.15  # K
RT = 8.314 * TEMPERATURE  # J/mol
INITIAL_SOLUTE = 1.2e-3  # mole fraction
PARTICLE_SOLUTE = 0.25  # mole fraction
SOLUBILITY = 14.4 * math.exp(-67600 / RT)  # mole fraction
DIFFUSIVITY = 5.31e-4 * math.exp(-173000 / RT)  # m2/s
INTERFACE_ENERGY = 0.12  # J/m2
MOLAR_VOLUME = 1e-5  # m3/mol, both phases
SMALLEST_RADIUS = 0.3e-9  # m

# The cheapest setting found that stays within 1 % of the converged solution in all four
# quantities, from 200 s to 1e6 s. Wider bins miss the early volume fraction, and a looser
# dissolution limit misses the late radius.
BINS = 1400
LARGEST_RADIUS = 9.925e-9  # m
STEP_LIMITS = {"maxNucleationRateChange": 0.05, "maxRcritChange": 0.01, "maxDissolution": 1.4e-3}


class DiluteSolution:
    """Ideal dilute thermodynamics, under the names that kawin calls."""

    numElements = 2

    def getDrivingForce(self, x: Array, _temperature: Array, **_: object) -> tuple[Array, float]:
        return np.squeeze(PARTICLE_SOLUTE * RT * np.log(x / SOLUBILITY)), PARTICLE_SOLUTE

    def getInterfacialComposition(
        self, _temperature: float, gibbs_thomson: Array, **_: object
    ) -> tuple[Array, Array]:
        matrix = SOLUBILITY * np.exp(gibbs_thomson / (PARTICLE_SOLUTE * RT))
        return matrix, np.full_like(matrix, PARTICLE_SOLUTE)

    def getInterdiffusivity(self, _x: float, _temperature: float, **_: object) -> float:
        return DIFFUSIVITY

    def getTracerDiffusivity(self, x: Array, _temperature: Array, **_: object) -> Array:
        return np.full((len(x), 2), DIFFUSIVITY)


def make_model(bins: int) -> PrecipitateModel:
    matrix = MatrixParameters(["solute"])
    matrix.initComposition = INITIAL_SOLUTE
    matrix.volume.setVolume(MOLAR_VOLUME, "VM", 4)
    matrix.nucleationSites.setBulkDensity(AVOGADRO / MOLAR_VOLUME)
    matrix.effectiveDiffusion.isEnabled = False

    particles = PrecipitateParameters("particles")
    particles.gamma = INTERFACE_ENERGY
    particles.volume.setVolume(MOLAR_VOLUME, "VM", 4)
    particles.nucleation.setNucleationType("bulk")

    model = PrecipitateModel(matrix, particles, DiluteSolution(), TEMPERATURE)
    model.setPBMParameters(SMALLEST_RADIUS, LARGEST_RADIUS, bins, maxBins=bins, adaptive=False)
    model.setPSDrecording(False)
    model.setConstraints(**STEP_LIMITS)
    return model


def solve(
    times: list[float], bins: int = BINS
) -> tuple[float, list[tuple[float, float, float, float]]]:
    """Returns the seconds spent solving and the state at each of the rising times (s).

    A state is number density (1/m3), mean radius (m), volume fraction and matrix solute
    (mole fraction).
    """
    model = make_model(bins)
    states = []
    # kawin evaluates exp(-tau / t) at t = 0.
    with threadpool_limits(limits=1), np.errstate(divide="ignore"):
        start = time.perf_counter()
        for end in times:
            model.solve(end - model.currentTime, iterator=explicitEulerIterator)
            data = model.data
            states.append(
                (
                    data.precipitateDensity[-1].item(),
                    data.Ravg[-1].item(),
                    data.volFrac[-1].item(),
                    data.composition[-1].item(),
                )
            )
        return time.perf_counter() - start, states


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("times", type=float, nargs="+", metavar="TIME", help="seconds")
    parser.add_argument("--bins", type=int, default=BINS)
    arguments = parser.parse_args()
    times = sorted(set(arguments.times))
    seconds, states = solve(times, arguments.bins)
    print("time_s,number_density_m3,mean_radius_m,volume_fraction,matrix_solute_molefrac")
    for end, state in zip(times, states, strict=True):
        print(",".join(f"{value:.6e}" for value in (end, *state)))
    print(f"Solved in {seconds:.1f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
