"""Runs the commands that the manual shows, page by page, and follows its links."""

import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
from serving import serving
from test_program import ROOT, folder, remelt  # noqa: F401

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# packaging/check runs the commands of install.md, and tests/python the example scripts.
RUN_ELSEWHERE = ("./check", "bench/run", "python examples/")
BUILDING_PAGES = ("install.md", "contributing.md")


def commands_of(page: Path) -> list[str]:
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    lines = (shlex.join(shlex.split(line, comments=True)) for line in "".join(blocks).splitlines())
    return [line for line in lines if line and not line.startswith(RUN_ELSEWHERE)]


def write_workbook(table: str, name: str, *sheets: str) -> None:
    book = openpyxl.Workbook()
    book.active.title = sheets[0]
    for sheet in sheets[1:]:
        book.create_sheet(sheet)
    for line in Path(table).read_text().splitlines():
        book[sheets[-1]].append(line.split(","))
    book.save(name)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The shipped files, the largest thinned for speed, and stand-ins for the reader's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("checkout"))
        for name in ("examples", "data", "tests/data/inputs"):
            shutil.copytree(ROOT / name, name)
        plant = Path("examples/simulated_plant.csv")
        plant.write_text("".join(plant.read_text().splitlines(keepends=True)[::20]))
        for example, name in {
            "examples/heats.csv": "good_and_failed.csv",
            "examples/simulated_plant.csv": "tests.csv",
            "examples/order.toml": "order.toml",
        }.items():
            shutil.copy(example, name)
        Path("my_study.csv").write_text("Mg,Si,ageing_C,ageing_h,Rp02_MPa\n0.5,0.5,185,5,210\n")
        write_workbook("examples/yard.csv", "yard.xlsx", "Lots")
        write_workbook("examples/heats.csv", "week12.xlsx", "Cover", "Heats")
        write_workbook("examples/heats.csv", "export.xlsx", "Cover", "March")
        Path("heats.csv").write_text(
            "heat,Mg,Si,quench_K_s\n0417,0.56,0.55,50\n0418,0.58,0.52,50\n"
        )
        for month in ("may.csv", "june.csv"):
            Path(month).write_text("Pour,Mg,Si,Oven,ageing_h\n0417,0.47,0.43,365,5\n")
        Path("tensile.csv").write_text("heat,Rp02_MPa\n417-A,201\n418-A,188\n")
        Path("analyses.csv").write_text("heat,Mg,Si\n0417,0.5,0.5\n0418,0.47,0.43\n")
        Path("oven.csv").write_text("heat,ageing_C,ageing_h\n0417,185,5\n0418,185,6\n")
        remelt("train tests.csv -o plant.remelt")
        return Path.cwd()


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page.name not in BUILDING_PAGES and commands_of(page)],
    ids=lambda page: page.name,
)
def test_the_commands_of_a_page_run(page: Path, checkout: Path) -> None:
    shutil.copytree(checkout, ".", dirs_exist_ok=True)
    for line in commands_of(page):
        program, arguments = line.split(maxsplit=1)
        assert program in ("./run", "remelt"), f"no test runs: {line}"
        if arguments.startswith("serve"):  # The usual port may be taken.
            with serving():
                continue
        if arguments.startswith("study shift") and "tests.csv" not in arguments:
            arguments += " tests.csv"
        if arguments.startswith("calibrate") and "--folds" not in arguments:
            arguments += " --folds 0"  # Each fold is another slow fit.
        remelt(arguments)
    for result in re.findall(r"`((?:shift|sdas-\w+)/\w+\.csv)`", page.read_text()):
        assert Path(result).is_file()


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"(?m)^#+ (.+)$", page.read_text())
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page: Path) -> None:
    for name, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page() -> None:
    listed = set(re.findall(r"\(docs/([\w-]+\.md)", PAGES[0].read_text()))
    assert listed == {page.name for page in PAGES[1:]}
