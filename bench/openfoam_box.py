"""The speed box of tests/cast/speed_box.hpp in OpenFOAM, on one core."""

import re
import sys
from pathlib import Path

from measure import run

STEPS = 500  # of 0.01 s

CASE = {
    "system/blockMeshDict": """
        scale 0.128;
        vertices ((0 0 0) (1 0 0) (1 1 0) (0 1 0) (0 0 1) (1 0 1) (1 1 1) (0 1 1));
        blocks (hex (0 1 2 3 4 5 6 7) (64 64 64) simpleGrading (1 1 1));
        defaultPatch { name walls; type wall; }
        boundary ();
    """,
    # No field is written, so that the time is the solver's alone.
    "system/controlDict": f"""
        startFrom startTime; startTime 0; stopAt endTime; endTime 5; deltaT {5 / STEPS};
        writeControl timeStep; writeInterval {2 * STEPS}; runTimeModifiable false;
        functions {{ liquid {{
            type volFieldValue; libs (fieldFunctionObjects); operation volAverage;
            fields ("latent:alpha1"); writeFields false;
            writeControl timeStep; writeInterval {STEPS};
        }} }}
    """,
    # The mesh is orthogonal, so OpenFOAM is spared the correction for one that is not.
    "system/fvSchemes": """
        ddtSchemes { default Euler; }
        gradSchemes { default Gauss linear; }
        divSchemes { default none; }
        laplacianSchemes { default Gauss linear orthogonal; }
        interpolationSchemes { default linear; }
        snGradSchemes { default orthogonal; }
    """,
    "system/fvSolution": """
        solvers { T { solver PCG; preconditioner DIC; tolerance 1e-6; relTol 0; } }
        SIMPLE { nNonOrthogonalCorrectors 0; }
    """,
    "constant/transportProperties": "DT 6e-5;",
    "constant/fvOptions": """
        latent {
            type solidificationMeltingSource; selectionMode all;
            Tmelt 880; L 4e5; thermoMode lookup; Cp CpRef; CpRef 1000; rhoRef 2500; beta 0;
        }
    """,
    "0/T": """
        dimensions [0 0 0 1 0 0 0]; internalField uniform 950;
        boundaryField { walls { type fixedValue; value uniform 500; } }
    """,
    "0/latent:alpha1": """
        dimensions [0 0 0 0 0 0 0]; internalField uniform 1;
        boundaryField { walls { type zeroGradient; } }
    """,
}


def write_case(folder: Path) -> None:
    for name, text in CASE.items():
        path = folder / name
        kind = "volScalarField" if name.startswith("0/") else "dictionary"
        header = f'FoamFile {{ version 2.0; format ascii; class {kind}; object "{path.name}"; }}'
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{header}\n{text}\n", encoding="utf-8")


def run_tool(name: str, folder: Path) -> str:
    """OpenFOAM is installed beside this Python."""
    environment = {"WM_PROJECT_DIR": sys.prefix, "PWD": str(Path.cwd())}
    return run(Path(sys.prefix, "bin", name), "-case", folder, environment=environment).output


def solve(folder: Path) -> tuple[float, float]:
    """The CPU seconds of the steps, without meshing and start-up, and the last liquid fraction."""
    write_case(folder)
    run_tool("blockMesh", folder)
    log = run_tool("laplacianFoam", folder)
    clock = [float(seconds) for seconds in re.findall(r"^ExecutionTime = (\S+)", log, re.MULTILINE)]
    liquid = re.findall(r"of latent:alpha1 = (\S+)", log)
    if len(clock) != STEPS or not liquid:
        raise SystemExit(f"laplacianFoam did not finish the speed box:\n{log[-2000:]}")
    # The first reading includes the start-up, so the first step counts as an average one.
    return (clock[-1] - clock[0]) * STEPS / (STEPS - 1), float(liquid[-1])
