#!/usr/bin/python3
"""Tunes the cache for a group whose name heap exceeds the default cache, and times the exported h5py code.

    cache_long_names.py H5LOUPE_CLI

Writes its own file to a temporary folder. Exits 1 if the exported code is less than 10 times as fast.
"""
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import h5py

NAMES = [str(number).zfill(6) + "n" * 3994 for number in range(10_000)]
LOOKUPS = 300
REPEATS = 3


def write_catalogue(path):
    with h5py.File(path, "w", libver="earliest") as f:
        # With the default cache, writing the file would be as slow as reading it.
        roomy = f.id.get_mdc_config()
        roomy.set_initial_size = True
        roomy.initial_size = roomy.min_size = roomy.max_size = 128 * 2**20
        f.id.set_mdc_config(roomy)
        catalogue = f.create_group("catalogue")
        for value, name in enumerate(NAMES):
            catalogue.create_dataset(name, data=value)


def seconds_per_lookup(opener, path):
    """Includes opening the file, and so the first reading of the heap."""
    wanted = random.Random(1).sample(NAMES, LOOKUPS)
    start = time.perf_counter()
    with opener(path) as f:
        for name in wanted:
            f["catalogue/" + name]
    return (time.perf_counter() - start) / LOOKUPS


def main(cli):
    with tempfile.TemporaryDirectory() as folder:
        path, profile = Path(folder, "long_names.h5"), Path(folder, "profile.json")
        write_catalogue(path)
        start = time.perf_counter()
        tuning = json.loads(subprocess.check_output(
            [cli, "cache", "tune", path, "--workload", "lookup", "--seconds", "15", "--save", profile, "--json"]))
        print(f"cache tune took {time.perf_counter() - start:.1f} s: {tuning['explanation']}")

        exported = {}
        exec(subprocess.check_output([cli, "cache", "export", profile, "--lang", "python"]), exported)
        default, tuned = (statistics.median(seconds_per_lookup(opener, path) for _ in range(REPEATS))
                          for opener in (h5py.File, exported["open_with_cache"]))
    print(f"h5py {h5py.__version__}, a lookup: {default * 1e3:.2f} ms by default, {tuned * 1e3:.3f} ms tuned, "
          f"{default / tuned:.0f} times as fast")
    return 0 if default >= 10 * tuned else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
