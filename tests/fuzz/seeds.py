"""seeds.py NAME FOLDER writes a harness's first inputs to FOLDER/corpus, and FOLDER/dictionary."""

import base64
import io
import itertools
import re
import struct
import sys
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LITERAL = r'"(?:[^"\\\n]|\\.)*"'
ODD_VALUES = [
    *["nan", "inf", "-inf", "1e308", "-1e308", "1e-320", "1e38", "1e150", "-0", "-1"],
    *[str(2**bits - less) for bits in (8, 16, 31, 32, 63, 64) for less in (0, 1)],
    *"\f\v\r±°\N{MINUS SIGN}\N{NO-BREAK SPACE}",
]
# Where each harness's parsers keep the words that they know.
WORD_SOURCES = {
    "tables": ["data/columns.toml", "src/remelt/io/number_*.cpp", "src/remelt/io/text.cpp"],
    "logs": ["data/logger.toml", "src/remelt/io/log*.cpp", "src/remelt/model/cooling*.cpp"],
    "xlsx": ["src/remelt/io/xlsx_*.cpp", "tests/io/workbook_test.cpp"],
    "fields": ["src/remelt/io/vtk_*", "src/remelt/io/csv_points.cpp", "src/remelt/model/f*field*"],
    "models": ["src/remelt/model/*model_file.cpp", "src/remelt/learn/method.hpp"],
    "settings": ["src/remelt/plan/[os]*.cpp", "src/remelt/model/cast_case*.cpp"],
}


def read(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def tops(*patterns: str) -> list[bytes]:
    return [b"".join(text.splitlines(keepends=True)[:16]) for text in read(*patterns)]


def literals(*patterns: str) -> Iterator[bytes]:
    """The strings of source files, with adjacent ones joined."""
    for text in read(*patterns):
        for run in re.findall(rf"(?:{LITERAL}\s*)+".encode(), text):
            joined = b"".join(piece[1:-1] for piece in re.findall(LITERAL.encode(), run))
            for escape, byte in zip('nrt"', '\n\r\t"', strict=True):
                joined = joined.replace(b"\\" + escape.encode(), byte.encode())
            yield joined


def tested_files(*patterns: str) -> list[bytes]:
    return [text for text in literals(*patterns) if text.count(b"\n") > 1]


def tables() -> Iterator[bytes]:
    yield from tops("examples/*.csv") + read("tests/data/inputs/*")
    yield from tested_files("tests/io/*_test.cpp", "tests/plan/*_test.cpp")
    heats = tops("examples/heats.csv")[0]
    for other in tested_files("tests/io/join_test.cpp") + tops("examples/histories.csv"):
        yield heats + b"\f" + other
    for pair in itertools.pairwise(tested_files("tests/io/join_test.cpp")):
        yield b"\f".join(pair)
    yield b"--map alloy=temper\n--map ageing_C=ageing_F\n--set ramp_h=1\n--every-row\n" + heats


def logs() -> Iterator[bytes]:
    yield from read("examples/oven_log.csv", "tests/data/inputs/oven*", "tests/data/inputs/cool*")
    yield from tested_files("tests/io/log*_test.cpp", "tests/model/cooling_curve_test.cpp")
    for times in literals("tests/io/logger_test.cpp"):
        if b"|" in times:
            rows = times.replace(b"{0}", b"2026-03-29").replace(b"|", b";185\n")
            yield b"Time;TC1 (C)\n" + rows + b";180\n"
    yield b"--map a=time_min\n--map b=metal_F\n--map c=ignore\na,b,c\n0,68,1\n60,365,1\n"
    cooling = [700 - 9 * t if t < 10 else 610 - t if t < 50 else 810 - 5 * t for t in range(70)]
    yield ("time_s,T_C\n" + "".join(f"{t},{c}\n" for t, c in enumerate(cooling))).encode()


def xlsx() -> Iterator[bytes]:
    def relations(*pairs: tuple[str, str]) -> str:
        tags = (f'<R Id="{part}" Type="/{kind}" Target="{part}"/>' for kind, part in pairs)
        return f"<L>{''.join(tags)}</L>"

    sheet = (
        '<w><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c t="s"><v>1</v></c>'
        '<c t="inlineStr"><is><t>Si_x0020_</t></is></c></row>\v<row hidden="1"><c s="2"><v>417</v>'
        '</c><c s="1"><v>4.5E-3</v></c><c><f>1/2</f><v>0</v></c><c s="3"><v>45000.5</v></c></row>'
        '<row><c t="b"><v>1</v></c><c r="C3" t="d"><v>2024-03-01T08:30</v></c></row></sheetData>'
        '<mergeCells><mergeCell ref="A2:A3"/></mergeCells></w>'
    )
    for code in ["00-0000", "[h]:mm:ss", "0.0&quot; C&quot;;\\-0", "[&gt;1]#,##0_)", "yy/m/d h"]:
        parts = {
            "_rels/.rels": relations(("officeDocument", "book")),
            "book": '<b><workbookPr date1904="1"/><calcPr fullCalcOnLoad="1"/><sheets>'
            '<s name="a" r:id="sheet_1"/><s name="b" r:id="sheet_2" state="visible"/></sheets></b>',
            "_rels/book.rels": relations(
                ("styles", "styles"),
                ("sharedStrings", "strings"),
                ("w", "sheet_1"),
                ("w", "sheet_2"),
            ),
            "styles": f'<s><numFmts><n numFmtId="164" formatCode="{code}"/></numFmts><cellXfs><x/>'
            '<x numFmtId="10"/><x numFmtId="164"/><x numFmtId="22"/></cellXfs></s>',
            "strings": "<sst><si><t>heat</t></si><si><r><t>M</t></r><r><t>g</t></r></si></sst>",
            "sheet_1": sheet if ";" in code else sheet.replace("\v", ""),
            "sheet_2": "<x:w><x:sheetData><x:row><x:c><v>1</v></x:c></x:row></x:sheetData></x:w>",
        }
        yield "\f".join(parts.values()).encode()
        yield ("--sheet 1\n" + "\f".join(parts.values())).encode()
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
            for name, text in parts.items():
                archive.writestr(zipfile.ZipInfo(name), text, method)
        yield buffer.getvalue()


def vtk_file(image: bool, form: str, packed: bool, size_code: str, names: list[str]) -> bytes:
    """Two pieces of one cell each. The text is Latin-1, so that it can hold raw bytes."""
    appended = ""

    def array(name: str, code: str, values: list[int], components: int = 1) -> str:
        nonlocal appended
        data = struct.pack(f"{size_code[0]}{len(values)}{code}", *values)
        body = zlib.compress(data) if packed else data
        sizes = [1, len(data), 0, len(body)] if packed else [len(data)]
        data = b"".join(struct.pack(size_code, size) for size in sizes) + body
        kind = {"f": "Float32", "d": "Float64", "i": "Int32", "q": "Int64", "B": "UInt8"}[code]
        tag = f'<DataArray type="{kind}" Name="{name}" NumberOfComponents="{components}"'
        if form == "appended":
            tag += f' format="appended" offset="{len(appended)}"/>'
            appended += data.decode("latin-1")
            return tag
        text = " ".join(map(str, values)) if form == "ascii" else base64.b64encode(data).decode()
        return f'{tag} format="{form}">{text}</DataArray>'

    def piece(x: int) -> str:
        times = [array(name, "d", [10 * i + 9] * 8) for i, name in enumerate(names)]
        data = f"<PointData>{''.join(times)}</PointData>"
        data += f"<CellData>{array('metal_fraction', 'f', [1])}</CellData>"
        if image:
            return f'<Piece Extent="{x} {x + 1} 0 1 0 1">{data}</Piece>'
        corners = [c for corner in itertools.product((0, 1), repeat=3) for c in corner]
        return (
            f'<Piece NumberOfPoints="8" NumberOfCells="1">{data}'
            f"<Points>{array('p', 'f', corners, 3)}</Points><Cells>"
            f"{array('connectivity', 'i', list(range(8)))}{array('offsets', 'q', [8])}"
            f"{array('types', 'B', [11])}</Cells></Piece>"
        )

    kind = "ImageData" if image else "UnstructuredGrid"
    lattice = ' WholeExtent="0 2 0 1 0 1" Origin="0 0 0" Spacing="1 1 1"' * image
    body = f"<FieldData>{array('Si', 'd', [7])}</FieldData>{piece(0)}{piece(1)}"
    return (
        f'<VTKFile type="{kind}" byte_order="{"Big" if ">" in size_code else "Little"}Endian"'
        f' header_type="UInt{8 * struct.calcsize(size_code)}"'
        + ' compressor="vtkZLibDataCompressor"' * packed
        + f"><{kind}{lattice}>{body}</{kind}>"
        + f'<AppendedData encoding="raw">_{appended}</AppendedData>' * bool(appended)
        + "</VTKFile>"
    ).encode("latin-1")


def fields() -> Iterator[bytes]:
    for image, form in itertools.product((False, True), ("ascii", "binary", "appended")):
        yield vtk_file(image, form, False, "<I", ["solidification_s"])
        yield vtk_file(image, form, True, ">Q", ["liquidus_s", "solidus_s"])
    yield b"x [mm],y,z,cooling rate,zone\n0,0,0,2.5,a\n1,0,0,9999,b\n1,1,0,0.3,0417\n"
    yield b"--map t=solidification_min\nPoints:0;Points:1;t;metal_fraction\nm;m;s;\n0,5;1;3,5;1\n"
    yield b"--sheet t\nx\ty\tt\n0\t1\t30\n"
    yield from read("tests/data/*.stl")
    corners = ["0 0 0", "1 0 0", "0 1e0 0", "0 0 +1,0"]
    facets = "".join(
        "facet\n" + "".join(f"vertex {corners[int(i)]}\n" for i in face) + "endfacet\n"
        for face in ("021", "013", "123", "203")
    )
    yield f"solid a\n{facets}endsolid a\n".encode()


def models() -> Iterator[bytes]:
    """The harness trains its own."""
    yield b"remelt-model 1 00000000 0\n"


def settings() -> Iterator[bytes]:
    # The wheel takes seconds to survey under the sanitizers.
    files = read("examples/[!w]*.toml") + tested_files(
        "tests/*/*case_test.cpp", "tests/io/mapping*"
    )
    for page in read("docs/*.md"):
        files += re.findall(rb"```toml\n(.*?)```", page, re.DOTALL)
    kinds = {b"remelt_mapping": b"m", b"[limits]": b"o", b"[melt]": b"c", b"[yield]": b"p"}
    for text in files:
        mesh = b"\f" + read("tests/data/*.stl")[0] if b"stl =" in text else b""
        bare = re.sub(rb"(?m)#.*", b"", text)
        yield from (kind + bare + mesh for sign, kind in kinds.items() if sign in text)
    own = tops("data/alloy_limits.csv", "data/temper_minima.csv")
    for table in own + tested_files("tests/plan/standards_test.cpp"):
        yield b"s" + table[:700] + b"\fEN AW-6060 T5"


def main(name: str, folder: Path) -> None:
    makers = {make.__name__: make for make in (tables, logs, xlsx, fields, models, settings)}
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for seed in makers[name]():
        (folder / "corpus" / f"seed-{zlib.crc32(seed):08x}").write_bytes(seed)
    words = {word for word in literals(*WORD_SOURCES[name]) if 0 < len(word) <= 24}
    entries = sorted(words) + [value.encode() for value in ODD_VALUES] * (1 + len(words) // 100)
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in entry) + '"\n' for entry in entries)
    (folder / "dictionary").write_text("".join(lines))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
