"""The jobs on Dask frames equal those of one process, however the rows are split."""

import os
import signal
from pathlib import Path

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
import remelt.dask
from distributed import Client, LocalCluster, get_worker

import remelt

pytestmark = pytest.mark.filterwarnings("ignore::remelt.RowWarning")

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def plant_model():
    return remelt.train(pd.read_csv(EXAMPLES / "simulated_plant.csv")[:60])


def sweep(count):
    random = np.random.default_rng(0)
    spans = {"Mg": (0.4, 0.7), "Si": (0.4, 1), "ageing_C": (170, 200), "ageing_h": (1, 8)}
    return pd.DataFrame({name: random.uniform(*span, count) for name, span in spans.items()})


def split(frame, *cuts):
    ends = zip([0, *cuts], [*cuts, len(frame)], strict=True)
    with dask.config.set({"dataframe.convert-string": False}):
        return dd.from_map(lambda end: frame[end[0] : end[1]], list(ends), meta=frame[:0])


def assert_same(actual, expected):
    """To the last bit. A note on Dask names no line."""
    notes = expected["notes"].str.replace(r"line \d+[,:] ", "", regex=True)
    pd.testing.assert_frame_equal(actual, expected.assign(notes=notes), check_exact=True)


def in_any_split(job, frame, **options):
    """The result, after checking that one partition gives what a partition for each row does."""
    whole = job(split(frame), **options).compute()
    lazy = job(split(frame, *range(len(frame))), **options)  # The first partition is empty.
    parts = dask.compute(*lazy.to_delayed())
    assert all(part.dtypes.equals(lazy.dtypes) for part in parts)
    pd.testing.assert_frame_equal(pd.concat(parts), whole, check_exact=True)
    return whole


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("predict", {}),
        ("predict", {"spec": "6060-T66", "wall_mm": 4, "method": "blend", "set": {"Fe": 0.2}}),
        ("predict", {"explain": True}),
        ("age", {"min_rp02": 150, "temperature_C": 185}),
    ],
)
def test_heats_with_faults(plant_model, name, options):
    heats = sweep(5).assign(Mg=[0.5, 47, np.nan, 0.6, 0.55], notes="theirs")
    heats.index = pd.Index(["0417", "0418", "0419", "0420", "0421"], name="heat")
    result = in_any_split(getattr(remelt.dask, name), heats, model=plant_model, **options)
    assert_same(result, getattr(remelt, name)(heats, plant_model, **options))
    assert result["Rp02_pred"].isna().tolist() == [False, True, True, False, False]


@pytest.mark.parametrize("freezing", ["solidification_s", "cooling_rate_K_s"])
def test_melts_with_faults(freezing):
    melts = pd.DataFrame({"Si": [7, 70, 9], "Mg": 0.35, freezing: [3.0, 2, 1]})
    assert_same(in_any_split(remelt.dask.sdas, melts), remelt.sdas(melts))


def test_foreign_headers_and_doubtful_units():
    heats = pd.DataFrame(
        {
            "Charge": ["A", "B", "C"],
            "Mg (ppm)": [5000, 6000, 5500],
            "silly": 0.5,
            "Zn flag": ["<", "", ""],
            "Zn": 0.15,
            "Aging temp": [185.0, 365, 190],
            "Aging time (min)": ["300", "2 h", "n/a"],
        }
    )
    options = {"map": {"silly": "Si"}, "spec": "6060"}
    result = in_any_split(remelt.dask.predict, heats, **options)
    assert_same(result, remelt.predict(heats, **options))
    assert "probably" in result["notes"][1]


def test_no_row_is_read_by_its_neighbours():
    heats = sweep(4).assign(
        heat="0417", case=["min", "max", "mean", ""], natural_ageing_h=["2,5", "4", "8", "1,234"]
    )
    result = in_any_split(remelt.dask.predict, heats)
    alone = remelt.predict(sweep(4).assign(natural_ageing_h=[2.5, 4, 8, 1]))
    assert result["Rp02_pred"][:3].equals(alone["Rp02_pred"][:3])
    assert "thousands separator" in result["notes"][3]


def test_a_spec_in_each_row():
    heats = sweep(4).assign(spec=["6060-T66", "6016-T4", "", "nonsense"], wall_mm=2.0)
    result = in_any_split(remelt.dask.predict, heats)
    expected = remelt.predict(heats)
    assert_same(result[expected.columns], expected)
    assert {"Rp02_max", "Rm_max"} < set(result)
    options = {"temperature_C": 185}
    assert_same(in_any_split(remelt.dask.age, heats, **options), remelt.age(heats, **options))


def test_failed_rows_warn():
    with pytest.warns(remelt.RowWarning, match="see their notes"):
        remelt.dask.predict(split(sweep(2).assign(Mg=47.0))).compute(scheduler="sync")


def test_parquet_in_and_out(tmp_path, plant_model):
    heats = sweep(30).assign(Mg=lambda frame: frame["Mg"].mask(frame.index < 10))
    dd.from_pandas(heats, npartitions=3).to_parquet(tmp_path / "in")
    plant_model.save(tmp_path / "plant.remelt")
    lazy = remelt.dask.predict(dd.read_parquet(tmp_path / "in"), tmp_path / "plant.remelt")
    (tmp_path / "plant.remelt").unlink()
    lazy.to_parquet(tmp_path / "out")
    expected = remelt.predict(heats, plant_model)
    assert_same(pd.read_parquet(tmp_path / "out").rename_axis(None), expected)
    assert lazy["Rm_pred"].max().compute() == expected["Rm_pred"].max()


def test_nothing_is_read_until_it_is_computed():
    def unreadable(_):
        raise OSError("read")

    lazy = remelt.dask.predict(dd.from_map(unreadable, [0], meta=sweep(0)))
    assert lazy["Rp02_pred"].dtype == np.float64
    with pytest.raises(OSError, match="read"):
        lazy.compute()


@pytest.mark.parametrize(
    ("job", "frame", "options", "message"),
    [
        (remelt.dask.predict, sweep(2).drop(columns="Mg"), {}, "missing column Mg"),
        (remelt.dask.predict, sweep(2), {"method": "blend"}, "needs a model"),
        (remelt.dask.predict, sweep(2), {"output": "x.csv"}, "to_parquet"),
        (remelt.dask.predict, sweep(2), {"join": sweep(2)}, "merge the frames"),
        (remelt.dask.age, sweep(2).assign(load="L1"), {"min_rp02": 150}, "share one cycle"),
        (remelt.dask.age, sweep(2), {"min_rp02": 150, "set": {"load": "L1"}}, "stands alone"),
        (remelt.dask.age, sweep(2).assign(spec="6005A-T6"), {"form": "tube"}, "rows of each spec"),
    ],
)
def test_faults_of_the_whole_table_are_raised_at_once(job, frame, options, message):
    with pytest.raises(remelt.InputError, match=message):
        job(split(frame), **options)


def test_a_cluster_equals_one_process_though_a_worker_stops(plant_model, tmp_path):
    heats = sweep(4000)
    killed = tmp_path / "killed"

    def part(number):
        if number == 10 and not killed.exists():
            killed.write_text(get_worker().address)
            os.kill(os.getpid(), signal.SIGKILL)
        return heats[200 * number : 200 * (number + 1)]

    expected = remelt.predict(heats, plant_model)
    lazy = remelt.dask.predict(dd.from_pandas(heats, npartitions=20), plant_model)
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # Or it takes port 8787.
        ) as cluster,
        Client(cluster) as client,
    ):
        assert_same(lazy.compute(), expected)
        parsed = client.run(lambda: remelt._model._parsed.cache_info()[:2])
        assert all(hits < 3 and misses == 1 for hits, misses in parsed.values())

        source = dd.from_map(part, range(20), meta=heats[:0])
        assert_same(remelt.dask.predict(source, plant_model).compute(), expected)
        assert killed.read_text() in parsed.keys() - client.nthreads().keys()
