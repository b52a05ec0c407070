"""Makes a wheel self-contained: adds the libraries that it links, and their licences."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from auditwheel import policy
from auditwheel.libc import Libc
from auditwheel.main import main as auditwheel
from auditwheel.wheeltools import InWheel
from elftools.elf.elffile import ELFFile
from licences import copy_licences, installed

# The GNU binding of a symbol that has one definition in the whole process, and the weak binding.
STB_GNU_UNIQUE, STB_WEAK = 10, 2


def repair(wheel: Path, folder: Path) -> Path:
    """Runs auditwheel, told not to rely on the system's libstdc++, which may be too old."""
    policy_files = policy._POLICY_JSON_MAP
    policies = json.loads(policy_files[Libc.GLIBC].read_text())
    for entry in policies:
        entry["lib_whitelist"] = [name for name in entry["lib_whitelist"] if "stdc++" not in name]
        for versions in entry["symbol_versions"].values():
            del versions["CXXABI"], versions["GLIBCXX"]
    policy_files[Libc.GLIBC] = folder / "policy.json"
    policy_files[Libc.GLIBC].write_text(json.dumps(policies))
    # The compiler's start-up code marks a program as x86-64-v2, for which wheels have no tag.
    options = ["--disable-isa-ext-check", "--zip-compression-level=1", f"--wheel-dir={folder}"]
    sys.argv = ["auditwheel", "repair", *options, str(wheel)]
    if auditwheel():
        sys.exit(f"auditwheel could not repair {wheel}")
    return next(folder.glob("*.whl"))


def weaken_unique_symbols(library: Path) -> None:
    """Otherwise two libstdc++ share half their locale state, and the later prints no numbers."""
    image = bytearray(library.read_bytes())
    with library.open("rb") as file:
        symbols = ELFFile(file).get_section_by_name(".dynsym")
    start = symbols["sh_offset"] + 4  # st_info of an Elf64_Sym: the binding, then the type
    for at in range(start, start + symbols["sh_size"], symbols["sh_entsize"]):
        if image[at] >> 4 == STB_GNU_UNIQUE:
            image[at] = STB_WEAK << 4 | image[at] & 0xF
    library.write_bytes(image)


def package_of(library: Path, prefix: Path) -> str:
    """The conda package of a library that auditwheel has renamed to NAME-HASH.so.N."""
    stem, _, suffixes = library.name.partition(".")
    original = f"lib/{stem.rpartition('-')[0]}.{suffixes}"
    for package in installed(prefix):
        if original in package["files"]:
            return str(package["name"])
    sys.exit(f"{original} is not from {prefix}, so its licence is unknown")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("prefix", type=Path, help="the environment that built the wheel")
    parser.add_argument("output", type=Path, help="a folder")
    arguments = parser.parse_args()
    prefix, output = arguments.prefix.resolve(), arguments.output.resolve()
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        repaired = repair(arguments.wheel, Path(scratch))
        with InWheel(repaired, output / repaired.name) as contents:
            libraries = list(contents.glob("remelt.libs/*"))
            for library in [*libraries, *contents.glob("remelt/*.so")]:
                weaken_unique_symbols(library)
            licences = next(contents.glob("*.dist-info")) / "licenses/third-party"
            copy_licences(prefix, licences, *(package_of(each, prefix) for each in libraries))


if __name__ == "__main__":
    main()
