"""A million simulated heats on two Dask workers, and again with one killed, against one process."""

import os
import signal
import tempfile
import time
from pathlib import Path

import dask.dataframe as dd
import inputs
import numpy as np
import pandas as pd
import remelt.dask
from distributed import Client, LocalCluster, as_completed, futures_of
from measure import ROOT, show, show_machine

import remelt

HEATS = 1_000_000
PARTITIONS = 40


def cpu_seconds(client: Client) -> float:
    return float(sum(client.run(time.process_time).values()))


def kill_a_worker_midway(cluster: LocalCluster, client: Client, running: dd.DataFrame) -> None:
    futures = futures_of(running)
    for count, _ in enumerate(as_completed(futures), 1):
        if count == len(futures) // 2:
            break
    victim = next(iter(cluster.workers.values()))
    held = client.who_has(futures).values()
    lost = sum(victim.worker_address in holders for holders in held)
    os.kill(victim.pid, signal.SIGKILL)
    show("worker killed", f"after {count} of {len(futures)} partitions; {lost} lost with it")


def compare(result: pd.DataFrame, expected: pd.DataFrame) -> None:
    pd.testing.assert_frame_equal(result.rename_axis(None), expected, check_exact=True)
    show("equal to the last bit", f"{len(result):,} rows of {result.shape[1]} columns")


def main() -> None:
    show_machine()
    with tempfile.TemporaryDirectory() as folder:
        heats = pd.read_csv(inputs.heats(Path(folder, "heats.csv"), HEATS)).drop(columns="heat")
    model = remelt.train(pd.read_csv(ROOT / "examples/simulated_plant.csv")[:600])

    start, used = time.perf_counter(), time.process_time()
    expected = remelt.predict(heats, model)
    seconds, used = time.perf_counter() - start, time.process_time() - used
    show("one process", f"{seconds:.0f} s; {used:.0f} s of CPU")

    with (
        tempfile.TemporaryDirectory() as folder,
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        source, target = Path(folder, "heats"), Path(folder, "results")
        source.mkdir()
        for i, rows in enumerate(np.array_split(np.arange(HEATS), PARTITIONS)):
            heats.iloc[rows].to_parquet(source / f"{i:02}.parquet", index=True)
        lazy = remelt.dask.predict(dd.read_parquet(source), model)

        start, used = time.perf_counter(), cpu_seconds(client)
        lazy.to_parquet(target, name_function=lambda i: f"{i:02}.parquet")
        seconds, used = time.perf_counter() - start, cpu_seconds(client) - used
        show("two workers, Parquet to Parquet", f"{seconds:.0f} s; {used:.0f} s of CPU")
        compare(pd.read_parquet(target), expected)

        start = time.perf_counter()
        running = lazy.persist()
        kill_a_worker_midway(cluster, client, running)
        result = running.compute()
        show("two workers, one killed", f"{time.perf_counter() - start:.0f} s")
        compare(result, expected)


if __name__ == "__main__":
    main()
