"""Histories, size distributions, fields and the density weight."""

import pickle
from pathlib import Path

import meshio
import numpy as np
import pandas as pd
import pytest

import remelt

HEATS = Path(__file__).resolve().parents[2] / "examples/heats.csv"
BLOCK = """
cell_mm = 2
[melt]
Si = 7.0
pour_C = 720
[mould]
material = "H13"
initial_C = 250
wall_mm = 10
h_W_m2K = 2000
[[part]]
cylinder = { from_mm = [0, 0, 0], to_mm = [0, 0, 20], diameter_mm = 20 }
"""


def test_a_history_holds_the_cycle_and_gives_the_same_physics():
    history = remelt.thermal_history(HEATS)
    first = history["heat"] == "0417"
    assert history["T_C"][first][[0, -2, -1]] == pytest.approx([530, 185, 185])
    assert np.diff(history["time_h"][first])[-1] == pytest.approx(5)
    again = remelt.predict(HEATS, history=history)
    np.testing.assert_allclose(
        again["Rp02_physics"], remelt.predict(HEATS)["Rp02_physics"], atol=0.01
    )


def test_the_size_distribution_sums_to_the_curves_last_row():
    heat = {"Mg": 0.6, "Si": 0.5, "ageing_C": 185, "ageing_h": 5}
    sizes, curve = remelt.size_distribution(heat), remelt.curve(heat)
    chosen = sizes["phase"] == "precipitates"
    radius, number = sizes["radius_nm"][chosen], sizes["number_m3"][chosen]
    assert len(radius) > 10
    assert (np.diff(radius) >= 0).all()
    assert number.sum() == pytest.approx(curve["precipitate_number_m3"][-1], rel=1e-3)
    assert np.average(radius, weights=number) == pytest.approx(
        curve["precipitate_radius_nm"][-1], rel=1e-3
    )


def test_a_casting_field_is_what_another_reader_finds(tmp_path):
    table, field = remelt.cast_field(BLOCK)
    assert remelt.cast(BLOCK, output=tmp_path) == table
    mesh = meshio.read(tmp_path / "casting.vtu")
    np.testing.assert_array_equal(field.points, mesh.points)
    np.testing.assert_allclose(
        field.centres, mesh.points[mesh.cells[0].data].mean(axis=1), atol=1e-5
    )
    np.testing.assert_array_equal(field.cell_arrays["sdas_um"], mesh.cell_data["sdas_um"][0])
    last = field.centres[np.nanargmax(field.cell_arrays["solidus_time_s"])]
    assert last == pytest.approx([0, 0, 10], abs=2)


def test_where_points_pile_up_the_weight_is_the_papers_size_factor():
    points = np.random.default_rng(1).uniform(size=(632, 2))
    points[:8] = 0.5
    g = np.log(632 / 200) / np.log(2000 / 200)
    assert remelt.DensityWeight(points)([[0.5, 0.5]]) == pytest.approx([g])


@pytest.mark.parametrize("floors", [None, [0.1, 0.1]])
def test_the_blend_leans_on_learning_only_among_the_points(floors):
    points = np.random.default_rng(1).uniform(size=(632, 2))
    weight = pickle.loads(pickle.dumps(remelt.DensityWeight(points, floors)))
    places = [[0.5, 0.5], [9, 9], [np.nan, 0]]
    inside, outside, unknown = weight(places)
    assert 0 < inside < 0.5
    assert outside == 0
    assert np.isnan(unknown)
    assert weight.blend(places, 100, [200, 200, 200])[:2] == pytest.approx(
        [100 + 100 * inside, 100]
    )
    with pytest.raises(remelt.InputError, match="3 columns"):
        weight([[1, 2, 3]])


@pytest.fixture(scope="module")
def tested():
    points = np.random.default_rng(0).uniform([0.4, 170], [0.7, 200], (2000, 2))
    return pd.DataFrame(points, columns=["Mg", "ageing_C"])


def test_columns_and_floors_with_names_go_by_them(tested):
    places = pd.DataFrame({"ageing_C": [185, 180], "Mg": [0.55, 0.55]})
    expected = remelt.DensityWeight(tested.to_numpy(), [0.02, 2])([[0.55, 185], [0.55, 180]])
    assert expected.max() > 0
    for kind in (dict, pd.Series):
        weight = remelt.DensityWeight(tested, kind({"ageing_C": 2, "Mg": 0.02}))
        np.testing.assert_array_equal(pickle.loads(pickle.dumps(weight))(places), expected)
    with pytest.raises(remelt.InputError, match="Si"):
        weight(places.rename(columns={"Mg": "Si"}))


def test_a_model_without_weight_may_have_no_value(tested):
    weight = remelt.DensityWeight(np.vstack([tested, [[0.55, 185]] * 8]))
    places = np.ma.array([[0.55, 185], [9, 9], [0.55, 185]], mask=[[0, 0], [0, 0], [0, 1]])
    np.testing.assert_array_equal(
        weight.blend(places, [np.nan, 1, 1], [2, np.nan, 2]), [2, 1, np.nan]
    )


def test_the_blend_refuses_values_that_are_not_the_points(tested):
    weight = remelt.DensityWeight(tested, [0.02, 2])
    with pytest.raises(remelt.InputError, match=r"learned has the shape \(2000, 1\)"):
        weight.blend(tested, 1, tested[["Mg"]])
    with pytest.raises(remelt.InputError, match="different indexes"):
        weight.blend(tested, tested["Mg"].sort_values(), 1)
