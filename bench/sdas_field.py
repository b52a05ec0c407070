"""Time to correct a large field for one melt, and to summarise it for many.

Run as `bench/run sdas_field` on an idle machine. It needs 2 GB of temporary disk space.
"""

import tempfile
from pathlib import Path

import numpy as np
from measure import remelt, show, show_machine

SIDE = 216  # 10.08 million points
MELTS = 1000


def write_field(path: Path) -> None:
    """A simulated block whose freezing time rises from 2 s at its corners to 300 s inside."""
    wave = np.sin(np.linspace(0, np.pi, SIDE, dtype="<f4"))
    times = (2 + 298 * wave[:, None, None] * wave[:, None] * wave).astype("<f4")
    extent = f"0 {SIDE - 1} " * 3
    head = (
        '<VTKFile type="ImageData" byte_order="LittleEndian" header_type="UInt64">'
        f'<ImageData WholeExtent="{extent}"><Piece Extent="{extent}"><PointData>'
        '<DataArray type="Float32" Name="solidification_s" format="appended" offset="0"/>'
        '</PointData></Piece></ImageData><AppendedData encoding="raw">_'
    )
    size = times.nbytes.to_bytes(8, "little")
    path.write_bytes(head.encode() + size + times.tobytes() + b"</AppendedData></VTKFile>")


def write_points(path: Path) -> None:
    """As many points, as text: one layer, repeated."""
    times = np.random.default_rng(1).uniform(2, 300, SIDE * SIDE)
    layer = "".join(f"{i % SIDE},{i // SIDE},Z,{time:.5g}\n" for i, time in enumerate(times))
    with path.open("w") as file:
        file.write("x,y,z,solidification_s\n")
        file.writelines(layer.replace("Z", str(z)) for z in range(SIDE))


def main() -> None:
    show_machine()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_field(folder / "in.vti")
        write_points(folder / "in.csv")
        print(f"{SIDE**3:,} points corrected, with reading and writing (target 5 s)")
        for given, written in [("vti", "vti"), ("csv", "vtu"), ("csv", "csv")]:
            output = folder / f"out.{written}"
            done = remelt("sdas", folder / f"in.{given}", "-o", output)
            show(f".{given} to .{written}", f"{done.seconds:.2f} s; {done.peak_bytes / 1e9:.2f} GB")
            output.unlink()
        melts = folder / "melts.csv"
        rows = np.random.default_rng(1).uniform([6, 0.2, 0.1, 0], [9, 0.6, 0.6, 0.1], (MELTS, 4))
        np.savetxt(melts, rows, "%.4f", ",", header="Si,Mg,Fe,Ti", comments="")
        print(f"{MELTS:,} melts against the .vti field (target 10 s)")
        done = remelt("sdas", folder / "in.vti", "--melts", melts, "--limit", "35")
        show("summary, with the share above a limit", f"{done.seconds:.2f} s")


if __name__ == "__main__":
    main()
