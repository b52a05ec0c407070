"""`remelt serve`, as a page or a script uses it. Every server is the test's own."""

import base64
import hashlib
import http.client
import json
import re
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest
from serving import server, serving  # noqa: F401
from test_program import HEATS, ROOT, column, folder, remelt  # noqa: F401

JSON = {"Content-Type": "application/json"}
BYTES = {"Content-Type": "application/octet-stream"}
MOULD = """cell_mm = {cell}
[melt]
Si = 7.0
Mg = 0.35
pour_C = 720
[mould]
material = "H13"
initial_C = 250
wall_mm = 10
h_W_m2K = 2000
[[part]]
"""
BALL = MOULD + "sphere = {{ centre_mm = [0, 0, 0], diameter_mm = {size} }}\n"
CORNERS = ["0 0 0", "20 0 0", "0 20 0", "0 0 20"]
STL = "solid t\n{}endsolid t\n".format(
    "".join(
        "facet normal 0 0 0\nouter loop\n"
        + "".join(f"vertex {CORNERS[corner]}\n" for corner in face)
        + "endloop\nendfacet\n"
        for face in [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
    )
)


def task(command: str, texts: dict[str, str], *files: str, **options: Any) -> dict[str, Any]:
    return {"command": command, "options": options, "texts": texts, "files": files}


PREDICT = task("predict", {"heats.csv": HEATS}, heats="heats.csv")
# Small, but so well insulated that it takes minutes to solve.
INSULATED = BALL.format(cell=0.5, size=20).replace("h_W_m2K = 2000", "h_W_m2K = 1")
LONG = task("cast", {"case.toml": INSULATED}, case="case.toml")


class Client:
    def __init__(self, address: str) -> None:
        self.address = address
        self.host = address.removeprefix("http://")
        self.port = int(address.rpartition(":")[2])

    def send(
        self, method: str, path: str, body: Any = None, headers: dict[str, str] | None = None
    ) -> tuple[int, bytes]:
        with closing(http.client.HTTPConnection(self.host, timeout=300)) as connection:
            connection.request(method, path, body, headers or {})
            reply = connection.getresponse()
            self.headers = reply.headers
            return reply.status, reply.read()

    def get(self, path: str) -> bytes:
        status, body = self.send("GET", path)
        assert status == 200, body
        return body

    def post(self, path: str, request: Any, status: int = 200) -> Any:
        got, body = self.send("POST", path, json.dumps(request), JSON)
        assert got == status, body
        return json.loads(body)

    def run(self, request: Any) -> Any:
        return self.post("/api/run", request)

    def upload(self, name: str, content: str | bytes) -> str:
        status, body = self.send("POST", f"/api/files?name={name}", content, BYTES)
        assert status == 200, body
        return str(json.loads(body)["id"])

    def start(self, request: Any) -> str:
        return f"/api/jobs/{self.post('/api/jobs', request)['id']}"

    def wait(self, job: str, enough: Callable[[Any], bool] = lambda _: False) -> Any:
        deadline = time.monotonic() + 300
        while (outcome := json.loads(self.get(job)))["state"] == "running" and not enough(outcome):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return outcome


@pytest.fixture
def client(server: str) -> Client:  # noqa: F811
    return Client(server)


def cells(outcome: Any, name: str, key: str = "rows") -> list[Any]:
    table = next(table for table in outcome["view"]["tables"] if table["key"] == key)
    return list(next(one["values"] for one in table["columns"] if one["name"] == name))


def test_it_listens_on_loopback_alone() -> None:
    with serving() as (address, process):
        own = {link.readlink().name for link in Path(f"/proc/{process.pid}/fd").iterdir()}
        tables = [Path(f"/proc/{process.pid}/net/{name}") for name in ("tcp", "tcp6")]
        lines = [line.split() for t in tables if t.exists() for line in t.read_text().splitlines()]
        bound = [line[1] for line in lines if f"socket:[{line[9]}]" in own]
        assert bound == [f"0100007F:{Client(address).port:04X}"]


def test_a_port_is_never_shared(client: Client) -> None:
    assert f"port {client.port} is taken" in remelt(f"serve --port {client.port}", code=2).stderr
    assert "--port" in remelt("serve --port 70000", code=2).stderr


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "plant.example"},
        {"Host": "localhost.plant.example"},
        {"Host": ""},
        {"Origin": "http://plant.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
        {"Referer": "http://plant.example/"},
    ],
)
def test_other_sites_are_refused(client: Client, headers: dict[str, str]) -> None:
    for method, path in [("GET", "/api/specs"), ("POST", "/api/run"), ("DELETE", "/api/jobs/0")]:
        status, body = client.send(method, path, json.dumps(PREDICT), JSON | headers)
        assert (status, list(json.loads(body))) == (403, ["error"])


def test_its_own_page_is_answered_and_a_form_is_not(client: Client) -> None:
    for host in (client.host, f"localhost:{client.port}"):
        own = {"Host": host, "Origin": f"http://{host}", "Referer": f"http://{host}/"}
        own["Sec-Fetch-Site"] = "same-origin"
        assert client.send("POST", "/api/run", json.dumps(PREDICT), JSON | own)[0] == 200
    for kind in ("text/plain", "application/x-www-form-urlencoded", "multipart/form-data"):
        form = {"Content-Type": kind}
        assert client.send("POST", "/api/run", json.dumps(PREDICT), form)[0] == 415


def test_pages_and_lists(client: Client) -> None:
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    status, page = client.send("GET", "/", headers=link)
    assert status == 200
    (inline,) = re.findall(rb"<script[^>]*>([^<]+)</script>", page)
    digest = base64.b64encode(hashlib.sha256(inline).digest()).decode()
    assert f"'sha256-{digest}'" in client.headers["Content-Security-Policy"]
    assert b"export" in client.get("/lib/dom.js")
    assert client.headers["Content-Type"].startswith("text/javascript")
    assert b"plotly" in client.get("/plotly.min.js")[:200]
    assert client.get("/examples/melts.csv") == (ROOT / "examples/melts.csv").read_bytes()
    assert "6060-T66" in json.loads(client.get("/api/specs"))
    assert {"name": "ageing_C", "unit": "C"} in json.loads(client.get("/api/columns"))
    for path in ("/heats.csv", "/examples/../heats.csv", f"/{Path.cwd()}/heats.csv", "/api/run"):
        assert client.send("GET", path)[0] == 404


def test_the_numbers_are_those_of_the_command_line(client: Client) -> None:
    heats = client.upload("heats.csv", HEATS)
    options = {"heats": "heats.csv", "spec": "6060-T66", "wall_mm": "4", "set": ["ramp_h=1"]}
    outcome = client.wait(client.start(task("predict", {}, heats, **options)))
    files = {link["name"]: client.get(link["url"]) for link in outcome["downloads"]}
    line = "predict heats.csv --spec 6060-T66 --wall-mm 4 --set ramp_h=1"
    table = remelt(line).stdout
    assert files["results.csv"].decode() == table
    assert files["results.json"].decode() == remelt(f"{line} --json").stdout
    assert files["results.xlsx"].startswith(b"PK")
    remelt(f"{line} --report report.html")
    assert files["report.html"] == Path("report.html").read_bytes()
    assert cells(outcome, "Rp02_pred") == [float(value) for value in column(table, "Rp02_pred")]


def test_a_trained_model_can_be_used_and_saved(client: Client) -> None:
    plant = (ROOT / "examples/simulated_plant.csv").read_text().splitlines(keepends=True)
    training = task("train", {"plant.csv": "".join(plant[::20])}, tests="plant.csv")
    model = client.wait(client.start(training))["product"]
    Path("plant.remelt").write_bytes(client.get(f"/api/files/{model['id']}"))
    assert client.headers["Content-Disposition"].startswith("attachment")
    expected = column(remelt("predict heats.csv --model plant.remelt").stdout, "Rp02_pred")
    request = task("predict", {"h.csv": HEATS}, model["id"], heats="h.csv", model=model["name"])
    for _ in ("parsed", "kept"):
        assert cells(client.run(request), "Rp02_pred") == [float(value) for value in expected]
    assert cells(client.run(request), "Rp02_pred") != cells(client.run(PREDICT), "Rp02_pred")
    other = client.upload(model["name"], HEATS)
    assert "not a remelt model" in client.run(request | {"files": [other]})["error"]


def test_a_cast_keeps_its_field_in_memory(tmp_path: Path) -> None:
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with serving(scratch=scratch) as (address, _):
        client = Client(address)
        case = {"case.toml": MOULD.format(cell=2) + 'stl = "part.stl"\nunit = "mm"\n'}
        job = client.start(task("cast", case, client.upload("part.stl", STL), case="case.toml"))
        field = client.wait(job)["product"]
        assert client.run(task("sdas", {}, field["id"], file=field["name"]))["state"] == "done"
        client.wait(client.start(LONG), lambda outcome: outcome["share"] > 0)
        assert list(scratch.iterdir()) == []


def test_it_answers_during_a_long_job_which_can_be_cancelled(client: Client) -> None:
    job = client.start(LONG)
    running = client.wait(job, lambda outcome: 0 < outcome["share"] < 1)
    assert running["stage"]
    assert client.run(PREDICT)["state"] == "done"
    assert json.loads(client.get(job))["state"] == "running"
    assert client.send("DELETE", job)[0] == 200
    assert client.wait(job)["state"] == "cancelled"
    assert client.send("GET", f"{job}/results.csv")[0] == 404


def test_hanging_up_cancels_a_run() -> None:
    def wait_until(process: int, *, busy: bool) -> None:
        """For ten looks in a row, some thread is ready to run, or none is."""
        deadline, looks = time.monotonic() + 30, 0
        while looks < 10:
            assert time.monotonic() < deadline
            time.sleep(0.02)
            threads = Path(f"/proc/{process}/task").glob("*/stat")
            runs = any(") R " in thread.read_text() for thread in threads)
            looks = looks + 1 if runs == busy else 0

    with serving() as (address, process):
        with closing(http.client.HTTPConnection(Client(address).host)) as connection:
            connection.request("POST", "/api/run", json.dumps(LONG), JSON)
            wait_until(process.pid, busy=True)
        wait_until(process.pid, busy=False)


def test_the_ninth_job_is_refused() -> None:
    with serving() as (address, _):
        client = Client(address)
        jobs = [client.start(LONG) for _ in range(8)]
        assert "8 jobs are running" in client.wait(client.start(PREDICT))["error"]
        client.send("DELETE", jobs[0])
        client.wait(jobs[0])
        assert client.wait(client.start(PREDICT))["state"] == "done"


def test_no_name_reaches_the_disk() -> None:
    Path("part.stl").write_text(STL)
    Path("case.toml").write_text(BALL.format(cell=2, size=10))
    remelt("cast case.toml -o field/")
    texts = {"h.csv": HEATS, "order.toml": (ROOT / "examples/order.toml").read_text()}
    texts["yard.csv"] = (ROOT / "examples/yard.csv").read_text()
    texts["held.toml"] = BALL.format(cell=2, size=10)
    texts["times.csv"] = "solidification_s\n20\n"
    sound = {"case": "held.toml", "yard": "yard.csv", "order": "order.toml", "file": "times.csv"}
    with serving() as (address, _):  # It starts in this folder, where the files do exist.
        client = Client(address)
        tried = set()
        for command in json.loads(client.get("/api/commands")):
            options = [o for o in command["options"] if o["value"] in ("FILE", "MELTS", "CURVE")]
            given = {o["name"]: sound.get(o["name"], "h.csv") for o in options if o["required"]}
            if command["name"] == "age":
                given["min_rp02"] = "150"
            if command["name"] == "study shift":
                given["tests"] = "h.csv"
            for option in options:
                tried.add(option["name"])
                for name in ("heats.csv", str(Path("heats.csv").resolve()), "field", "-"):
                    request = task(command["name"], texts, **given | {option["name"]: name})
                    assert f"{name} is missing" in client.run(request).get("error", ""), request
        assert {"heats", "model", "join", "melts", "order", "fit_h", "mapping"} <= tried
        for name in ("part.stl", Path("part.stl").resolve(), "-"):
            case = {"c.toml": MOULD.format(cell=2) + f'stl = "{name}"\nunit = "mm"\n'}
            assert f"{name} is missing" in client.run(task("cast", case, case="c.toml"))["error"]


def test_nothing_is_written() -> None:
    with serving() as (address, _):
        client = Client(address)
        for command, option in [
            ("read", "save_mapping"),
            ("read", "--save-mapping"),
            ("study sdas", "save"),
            ("cast", "frames"),
            *[("predict", name) for name in ("o", "output", "report")],
        ]:
            refusal = client.post("/api/run", task(command, {}, **{option: "new.html"}), 400)
            assert "has no option" in refusal["error"]
        assert client.run(task("parameters", {}))["product"]["name"] == "parameters.toml"
    assert [path.name for path in Path().iterdir()] == ["heats.csv"]


def test_uploads_and_memory_are_bounded() -> None:
    with serving("--memory-mb", "2") as (address, _):
        client = Client(address)
        for body in (bytes(1_000_001), bytes(30_000_000), iter([bytes(600_000)] * 2)):
            status, refusal = client.send("POST", "/api/files?name=big.csv", body, BYTES)
            assert (status, b"limit of 1 MB" in refusal) == (413, True)
        job = client.start(PREDICT)
        assert client.wait(job)["state"] == "done"
        used, idle = (client.upload(name, bytes(900_000)) for name in ("used", "idle"))
        client.get(f"/api/files/{used}")
        client.upload("third", bytes(900_000))
        assert len(client.get(f"/api/files/{used}")) == 900_000
        assert client.send("GET", f"/api/files/{idle}")[0] == 404
        assert client.send("GET", job)[0] == 404
        assert "add it again" in client.post("/api/run", PREDICT | {"files": [idle]}, 404)["error"]
        many = {"heats.csv": "Mg,Si,ageing_C,ageing_h\n" + "0.47,0.43,185,5\n" * 30_000}
        assert "--memory-mb" in client.wait(client.start(PREDICT | {"texts": many}))["error"]


@pytest.mark.parametrize(
    "request_",
    [
        [],
        {},
        {"command": "serve"},
        PREDICT | {"options": {"wall_mm": 4}},
        PREDICT | {"options": ["heats"]},
        PREDICT | {"files": "a"},
        PREDICT | {"text": {}},
        PREDICT | {"files": [[[[[]]]]]},
    ],
)
def test_a_malformed_request_gets_400(client: Client, request_: Any) -> None:
    assert client.post("/api/jobs", request_, 400)["error"]


def test_a_mistake_is_a_failed_outcome(client: Client) -> None:
    for change, message in [
        ({"options": {}}, "HEATS is missing"),
        ({"options": {"heats": "heats.csv", "wall_mm": "thin"}}, "--wall-mm: 'thin'"),
        ({"files": [client.upload("heats.csv", "Mg\n1\n")]}, "two files are named heats.csv"),
    ]:
        outcome = client.run(PREDICT | change)
        assert outcome["state"] == "failed"
        assert message in outcome["error"]


@pytest.mark.parametrize("table", ["Mg,Si,Oven\nx,y,185\n", "Mg,Si,Cu (oz)\n0.5,0.4,1\n"])
def test_a_refused_table_still_shows_its_columns(client: Client, table: str) -> None:
    outcome = client.run(task("read", {"t.csv": table}, file="t.csv"))
    assert outcome["state"] == "failed"
    assert cells(outcome, "header", "columns") == table.splitlines()[0].split(",")
