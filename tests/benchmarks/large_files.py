"""large_files.py BIN_DIR FILE_DIR [SCALE]: times h5loupe against its last release and its peers, on files that it writes once."""
import json
import os
import statistics
import subprocess
import sys
import time
import zlib
from collections import namedtuple
from pathlib import Path

import h5py
import numpy as np

Run = namedtuple("Run", "seconds mebibytes reads")
FRAME = (2048, 2048)


def write_objects(f, scale):
    group = f.create_group("runs").id
    four, one = h5py.h5s.create_simple((4,)), h5py.h5s.create(h5py.h5s.SCALAR)
    values, gain = np.arange(4, dtype="i4"), np.array(1.5)
    for number in range(100_000 * scale):
        dataset = h5py.h5d.create(group, f"event_{number:08}".encode(), h5py.h5t.NATIVE_INT32, four)
        dataset.write(four, four, values)
        h5py.h5a.create(dataset, b"gain", h5py.h5t.NATIVE_DOUBLE, one).write(gain)


def write_chunks(f, scale):
    frames = f.create_dataset("frames", (4000 * scale, 1000), "i4", chunks=(1, 4), maxshape=(None, None))
    for row in range(len(frames)):
        frames[row] = np.arange(1000)


def provide_frames(folder, scale):
    """Shuffled gzip frames of counting noise, and a list of where they lie. Sixteen frames are packed, and repeated."""
    path = folder / "frames.h5"
    if not path.exists():
        noise = np.random.default_rng(1).poisson(9, (16, *FRAME)).astype("u2")
        packed = [zlib.compress(frame.view("u1").reshape(-1, 2).T.tobytes(), 4) for frame in noise]
        with h5py.File(path.with_suffix(".part"), "w") as f:
            frames = f.create_dataset("frames", (128 * scale, *FRAME), "u2", chunks=(1, *FRAME), shuffle=True, compression="gzip")
            for number in range(len(frames)):
                frames.id.write_direct_chunk((number, 0, 0), packed[number % len(packed)])
            chunks = map(frames.id.get_chunk_info, range(len(frames)))
            path.with_suffix(".places").write_text("".join(f"{chunk.byte_offset} {chunk.size}\n" for chunk in chunks))
        path.with_suffix(".part").rename(path)
    return path


def provide(folder, scale):
    folder.mkdir(parents=True, exist_ok=True)
    for content, write in ("objects", write_objects), ("chunks", write_chunks):
        for age, libver in ("new", "latest"), ("old", "earliest"):
            path = folder / f"{content}_{age}.h5"
            if not path.exists():
                with h5py.File(path.with_suffix(".part"), "w", libver=libver) as f:
                    write(f, scale)
                path.with_suffix(".part").rename(path)
            yield path


def drop_from_page_cache(path):
    with open(path, "rb") as file:
        os.fdatasync(file)
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def run_once(*command, cold_file=None):
    if cold_file:
        drop_from_page_cache(cold_file)
    # A child of this process would start with its memory, so GNU time stands between them.
    start = time.perf_counter()
    child = subprocess.Popen(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    kibibytes = int(child.stderr.read().split()[-1])
    os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
    seconds = time.perf_counter() - start
    counters = dict(line.split(": ") for line in Path(f"/proc/{child.pid}/io").read_text().splitlines())
    if child.wait() != 0:
        sys.exit(f"{command} failed")
    return Run(seconds, kibibytes / 1024, int(counters["syscr"]))


def measure(rounds, commands, cold_file=None):
    """The commands take turns, so that a change in the machine's speed meets them all. The first round only warms up."""
    runs = [{name: run_once(*command, cold_file=cold_file) for name, command in commands.items()} for _ in range(rounds + 1)][1:]
    return {name: Run(*map(statistics.median, zip(*(run[name] for run in runs)))) for name in commands}


def print_table(headings, rows):
    for row in [headings, ["---"] * len(headings), *rows]:
        print("|", " | ".join(row), "|")
    print(flush=True)


def milliseconds(run):
    return f"{run.seconds * 1000:,.0f} ms"


def time_scans(programs, small_files, large_files, scale):
    """Returns the targets that were missed."""
    rows, large_rows, cold_rows, missed = [], [], [], []
    for small, large in zip(small_files, large_files):
        check = [programs / "h5loupe-cli", "check"]
        ours, floor, theirs = [*check, small], [programs / "read_and_hash", small], ["h5stat", small]
        # The short runs need many rounds to show a difference of a few percent.
        quick = measure(51, {"ours": ours, "floor": floor,
                             "released": [programs.parent / "released" / "h5loupe-cli", "check", small]})
        slow = measure(7, {"theirs": theirs, "ours": ours})
        sizes = measure(11, {"small": ours, "large": [*check, large]})
        cold = measure(5, {"ours": ours, "floor": floor, "theirs": theirs}, cold_file=small)
        of_floor = quick["ours"].seconds / quick["floor"].seconds
        lead = slow["theirs"].seconds / slow["ours"].seconds
        growth = sizes["large"].seconds / sizes["small"].seconds
        rows.append([small.stem, *map(milliseconds, quick.values()), milliseconds(slow["theirs"]), f"{of_floor:.2f}",
                     f"{lead:.1f}", f"{quick['ours'].reads:,}", f"{slow['theirs'].reads:,}",
                     f"{quick['ours'].mebibytes:.0f} MiB"])
        large_rows.append([small.stem, milliseconds(sizes["large"]), f"{growth:.1f}", f"{sizes['large'].mebibytes:.0f} MiB"])
        cold_rows.append([small.stem, *map(milliseconds, cold.values()), f"{cold['ours'].seconds / cold['floor'].seconds:.2f}",
                          f"{cold['theirs'].seconds / cold['ours'].seconds:.1f}"])

        most_of_floor, least_lead = (2.5, 30) if small.stem.startswith("objects") else (1, 3)
        targets = {f"at most {most_of_floor} times read and hash": of_floor <= most_of_floor,
                   f"at least {least_lead} times as fast as h5stat": lead >= least_lead,
                   f"at most {1.1 * scale:g} times the time at scale {scale}": growth <= 1.1 * scale,
                   f"under {20 * scale} MiB at scale {scale}": scale < 10 or sizes["large"].mebibytes < 20 * scale}
        missed += [f"{small.stem}: {target}" for target, is_met in targets.items() if not is_met]
    print_table(["Scale 1", "check", "Read and hash", "Last release", "h5stat", "Times read and hash", "Times as fast as h5stat",
                 "Read calls", "h5stat's", "Memory"], rows)
    print_table([f"Scale {scale}", "check", "Times scale 1", "Memory"], large_rows)
    print_table(["Scale 1, from the disk", "check", "Read and hash", "h5stat", "Times read and hash", "Times as fast as h5stat"],
                cold_rows)
    return missed


def time_verifying(programs, small, large, many_chunks, scale):
    check = [programs / "h5loupe-cli", "check", "--data"]
    read = "import h5py, sys; h5py.File(sys.argv[1])['frames'][...]"
    ours, floor, theirs = measure(5, {
        "ours": [*check, small],
        "floor": [programs / "bare_deflate", small, str(2 * np.prod(FRAME)), small.with_suffix(".places")],
        "theirs": [sys.executable, "-c", read, small]}).values()
    print_table(["1 GiB of frames", "check --data", "libdeflate", "h5py", "Times libdeflate", "Times faster than h5py", "Memory"],
                [[small.stem, *map(milliseconds, (ours, floor, theirs)),
                  f"{ours.seconds / floor.seconds:.2f}", f"{theirs.seconds / ours.seconds:.1f}", f"{ours.mebibytes:.0f} MiB"]])
    runs = measure(1, {path.stem: [*check, path] for path in (large, *many_chunks)})
    print_table([f"Scale {scale}", "check --data", "Memory"],
                [[name, milliseconds(run), f"{run.mebibytes:.0f} MiB"] for name, run in runs.items()])


def drive_window(programs, path, runs):
    command = [programs.parent / "tests" / "window_benchmark", path]
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    return [json.loads(subprocess.check_output(command, env=offscreen, stderr=subprocess.DEVNULL))["files"][0] for _ in range(runs)]


def time_picture(programs, path):
    results = drive_window(programs, path, 5)
    print_table(["Window", "First image", "Longest stall"],
                [[path.stem, f"{statistics.median(result['first_image_ms'] for result in results):.0f} ms",
                  f"{max(result['longest_stall_ms'] for result in results):.0f} ms"]])


def time_window(programs, paths, scale):
    rows = []
    for path in paths:
        results = drive_window(programs, path, 3 if scale == 1 else 1)
        first_rows = statistics.median(result["first_rows_ms"] for result in results)
        stall = max(result["longest_stall_ms"] for result in results)
        all_rows = statistics.median(result["all_rows_ms"] for result in results)
        rows.append([path.stem, f"{first_rows:,.0f} ms", f"{all_rows:,.0f} ms", f"{stall:.0f} ms"])
    print_table([f"Window, scale {scale}", "First rows", "Whole group", "Longest stall"], rows)


def main(programs, folder, scale="10"):
    files = {each: list(provide(Path(folder) / f"scale{each}", each)) for each in (1, int(scale))}
    missed = time_scans(Path(programs), files[1], files[int(scale)], int(scale))
    frames = [provide_frames(Path(folder) / f"scale{each}", each) for each in (1, int(scale))]
    time_verifying(Path(programs), *frames, files[int(scale)], scale)
    time_picture(Path(programs), frames[0])
    for each, paths in files.items():
        time_window(Path(programs), paths, each)
    if missed:
        sys.exit("Missed targets:\n" + "\n".join(missed))


if __name__ == "__main__":
    main(*sys.argv[1:])
