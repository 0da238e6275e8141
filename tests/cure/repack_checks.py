"""repack keeps all that h5py can see, or leaves nothing behind."""
import os
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

from harness import CLI, ROUNDS, assert_equal, codes, h5py, main, np, overwrite, report, run
from random_files import RandomFile

NOISE = np.random.default_rng(1)


def repacked(*options, name="copy.h5"):
    Path(name).unlink(missing_ok=True)
    made = report("repack", "file.h5", name, *options)
    assert_equal("file.h5", name)
    return h5py.File(name), made


def refused(*words, **options):
    before = set(os.listdir())
    message = run("repack", *words, status=2, **options).stderr.decode()
    assert set(os.listdir()) == before
    return message


def check_random_files_stay_equal():
    for seed in range(ROUNDS):
        print("seed", seed)
        shapes, dice = RandomFile("file.h5", seed).shapes, random.Random(seed)
        options = [flag for flag in ("--compress", "--for-remote", "--no-pages", "--new-format") if dice.random() < 0.3]
        for path, shape in shapes.items():
            if dice.random() < 0.3:
                options += ["--chunks", path + "=" + "x".join(str(dice.randint(1 + n // 6, n)) for n in shape)]
        copy, made = repacked(*options)
        copy.close()
        needs = [tuple(map(int, made[side]["oldest_library"].split("."))) for side in ("before", "after")]
        assert needs[1] <= needs[0] or "--new-format" in options
        run("check", "copy.h5", "--data")


def check_objects_that_only_references_reach():
    with h5py.File("file.h5", "w") as f:
        hidden = f.create_group("hidden")
        hidden["values"] = np.arange(100_000)
        hidden.attrs["itself"] = hidden.ref
        f["pointer"] = hidden.ref
        address = h5py.h5o.get_info(hidden.id).addr
    # A second count on the group keeps it when its link goes.
    overwrite("file.h5", address + 4, b"\2")
    with h5py.File("file.h5", "a") as f:
        del f["hidden"]
    assert codes("file.h5") == []
    copy, _ = repacked()
    assert list(copy) == ["pointer"] and copy[copy["pointer"][()]]["values"][99_999] == 99_999


def check_layouts_in_other_files():
    np.arange(12, dtype="i4").tofile("raw.bin")
    for part in range(3):
        with h5py.File(f"part{part}.h5", "w") as f:
            f["x"] = np.arange(4) + 10 * part
    with h5py.File("file.h5", "w") as f:
        f.create_dataset("outside", (10,), "i4", external=[("raw.bin", 8, 16), ("raw.bin", 0, h5py.h5f.UNLIMITED)], fillvalue=5)
        space, settings = h5py.h5s.create_simple((0,), (h5py.h5s.UNLIMITED,)), h5py.h5p.create(h5py.h5p.DATASET_CREATE)
        space.select_hyperslab((0,), (h5py.h5s.UNLIMITED,), (4,), (4,))
        settings.set_virtual(space, b"part%b.h5", b"x", h5py.h5s.create_simple((4,)))
        h5py.h5d.create(f.id, b"numbered", h5py.h5t.STD_I64LE, space, settings)
    copy, made = repacked()
    assert copy["numbered"][11] == 23 and copy["numbered"].is_virtual and "2 other files" in made["notes"][0]
    assert (np.fromfile("raw.bin", "i4") == np.arange(12)).all()


def check_dimension_scales_and_large_attributes():
    with h5py.File("file.h5", "w", libver="v108") as f:
        f["x"], f["v"], f["none"] = np.arange(3.0), np.ones((3, 3)), h5py.Empty("f4")
        f["x"].make_scale("metres")
        f["v"].dims[1].attach_scale(f["x"])
        f["v"].attrs["table"], f.attrs["none"] = np.arange(50_000), h5py.Empty("i1")
    copy, _ = repacked("--chunks", "v=1x3")
    assert copy["v"].dims[1]["metres"] == copy["x"]


def check_rechunking_keeps_the_filters_that_lose_nothing():
    values = NOISE.integers(0, 999, (64, 64)).astype("i4")
    with h5py.File("file.h5", "w") as f:
        f.create_dataset("szip", data=values, chunks=(4, 64), compression="szip")
        f.create_dataset("offset", data=values, chunks=(4, 64), scaleoffset=0)
        f.create_dataset("lossy", data=values / 7, chunks=(4, 64), scaleoffset=1)
        f.create_dataset("strings", data=["word"] * 5000, chunks=(10,), compression="lzf")
    copy, made = repacked(*(f"--chunks={name}=64x16" for name in ("szip", "offset", "lossy")), "--chunks=strings=2500")
    assert (copy["szip"].compression, copy["offset"].scaleoffset, copy["lossy"].scaleoffset) == ("szip", 0, None)
    assert copy["szip"].chunks == (64, 16) and "scale-offset" in made["notes"][0]
    assert copy["strings"].id.get_storage_size() < 5000 * 16 / 2


def check_rechunking_past_the_memory():
    with h5py.File("file.h5", "w") as f:
        maps = f.create_dataset("maps", (300, 90, 110), "f4", chunks=(1, 90, 110), compression="gzip", compression_opts=1, fillvalue=-1)
        maps[:290] = NOISE.integers(0, 4, (290, 90, 110))
    copy, _ = repacked("--chunks", "/maps=(300, 7, 9)", "--memory", "1m")
    assert copy["maps"].chunks == (300, 7, 9) and sorted(os.listdir()) == ["copy.h5", "file.h5"]


def check_absent_chunks_stay_absent():
    with h5py.File("file.h5", "w") as f:
        f.create_dataset("vast", (2**30, 2**20), "u1", chunks=(4, 4))[2**29, 5] = 3
    run("repack", "file.h5", "copy.h5", "--chunks", "vast=64x64")
    with h5py.File("copy.h5") as copy:
        assert copy["vast"].id.get_num_chunks() == 1 and copy["vast"][2**29, 5] == 3


def check_advice_does_not_swell_a_sparse_dataset():
    with h5py.File("file.h5", "w") as f:
        hits = f.create_dataset("hits", (2000 * 10**6,), "u1", chunks=(8,))
        for place in range(2000):
            hits[place * 10**6] = 1
    (finding,) = report("check", "file.h5")["findings"]
    if finding.get("command"):
        subprocess.run(finding["command"].replace("h5loupe-cli", CLI), shell=True, check=True)
        assert os.path.getsize("file-repacked.h5") < 3 * os.path.getsize("file.h5") and codes("file-repacked.h5") == []


def check_metadata_comes_first():
    for libver in ("earliest", "latest"):
        with h5py.File("file.h5", "w", libver=libver) as f:
            for number in range(60):
                f.create_dataset(f"g{number}/v", data=np.full((200, 100), number), chunks=(2, 100), maxshape=(None, 100)).attrs["unit"] = "K"
        assert "scattered_metadata" in codes("file.h5")
        copy, made = repacked("--for-remote")
        first_value = min(copy[f"g{number}/v"].id.get_chunk_info(0).byte_offset for number in range(60))
        data = Path("copy.h5").read_bytes()
        assert all(data.find(mark, first_value) < 0 for mark in (b"TREE", b"OHDR", b"EADB", b"GCOL")) and made["after"]["findings"] == []
        copy.close()


def check_other_libraries_read_the_copy():
    import netCDF4
    import tables
    with netCDF4.Dataset("file.h5", "w") as f:
        f.createDimension("time", None)
        pair = f.createCompoundType(np.dtype([("a", "i4"), ("b", "f8")]), "pair")
        f.createGroup("inner").createVariable("z", pair, ("time",))[0] = np.array((1, 2.5), pair.dtype)
        f.createVariable("station", str, ("time",), fill_value="none")[2] = "north"
    run("repack", "file.h5", "copy.nc", "--for-remote")
    with netCDF4.Dataset("copy.nc") as f:
        assert list(f["station"][:]) == ["none", "none", "north"] and f["inner/z"].datatype.name == "pair"
    with tables.open_file("file.h5", "w") as f:
        for library in ("blosc:lz4", "bzip2", "zlib"):
            rows = np.array([(n, n / 2) for n in range(3000)], [("n", "i4"), ("half", "f8")])
            f.create_table("/", library[:4], obj=rows, filters=tables.Filters(5, library), chunkshape=(10,))
        f.root.zlib.cols.n.create_index()
    run("repack", "file.h5", "copy.h5", "--chunks=blos=1000", "--chunks=bzip=1000")
    with tables.open_file("copy.h5") as f:
        assert all((table[:] == rows).all() for table in (f.root.blos, f.root.bzip))
        assert f.root.blos.filters.complib == "blosc:lz4" and f.root.zlib.read_where("n == 7")["half"] == 3.5


def check_what_cannot_be_done_is_named():
    with h5py.File("file.h5", "w") as f:
        f.create_dataset("secret", (10,), "i2", compression=32020, allow_unknown_filter=True).id.write_direct_chunk((0,), b"packed")
        f["g/plain"] = np.arange(10)
    for option, words in [("secret=5", "VBZ"), ("g=5", "not a dataset"), ("g/plain=5x5", "shape is 10"), ("g/plain=11", "exceed"),
                          ("gone=5", "gone"), ("g/plain=0", "no shape"), ("g/plain", "PATH=SHAPE"), ("g/plain=1,200x2", "comma")]:
        assert words in refused("file.h5", "copy.h5", "--chunks", option), option
    assert "unit" in refused("file.h5", "copy.h5", "--memory", "64")
    assert "not checked" in report("repack", "file.h5", "copy.h5")["notes"][0]


def check_a_file_with_errors_is_sent_to_rescue():
    with h5py.File("file.h5", "w") as f:
        chunk = f.create_dataset("d", data=NOISE.integers(0, 9, 9000), chunks=(1000,), compression="gzip").id.get_chunk_info(3)
    overwrite("file.h5", chunk.byte_offset + 50, b"spoilt")
    message = refused("file.h5", "copy.h5")
    assert "/d" in message and "[3000]" in message and "h5loupe-cli rescue file.h5" in message
    os.truncate("file.h5", chunk.byte_offset)
    assert "h5loupe-cli rescue file.h5" in refused("file.h5", "copy.h5")


def check_nothing_is_replaced():
    h5py.File("file.h5", "w").close()
    os.chmod("file.h5", 0o400)
    Path("empty").touch()
    os.symlink("nowhere", "link")
    for name in ("file.h5", "empty", "link", "."):
        assert "exists" in refused("file.h5", name)
    run("repack", "file.h5", "copy.h5")
    assert os.stat("copy.h5").st_mode & 0o777 == 0o600


def check_a_full_disk_leaves_nothing():
    with h5py.File("file.h5", "w") as f:
        f.create_dataset("chunks", data=np.arange(100_000), chunks=(1000,))
        f["strings"] = ["text" * 50] * 2000
        for number in range(500):
            f[f"small/{number}"] = number
    for limit in (0, 3000, 500_000, 1_000_000, 1_400_000, repacked(name="whole.h5")[1]["after"]["file_bytes"] - 1):
        assert "File too large" in refused("file.h5", "copy.h5", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))


def check_free_space_is_checked_first():
    with h5py.File("file.h5", "w") as f:
        dataset = f.create_dataset("d", (2**52,), "u1", chunks=(1,))
        for place in range(20_000):
            dataset.id.write_direct_chunk((place << 32,), b"1")
    assert "needs about" in refused("file.h5", "copy.h5", "--chunks", f"d={2**31}")


def check_an_ended_process_leaves_nothing():
    with h5py.File("file.h5", "w") as f:
        f.create_dataset("d", data=np.zeros(30_000_000, "u1"), compression="gzip")
    for victim, number in (("client", signal.SIGINT), ("client", signal.SIGKILL), ("worker", signal.SIGKILL)):
        client = subprocess.Popen([CLI, "repack", "file.h5", "copy.h5", "--chunks", "d=16"], stderr=subprocess.PIPE)
        while not any(os.path.getsize(name) for name in os.listdir() if name.startswith(".")):
            assert client.poll() is None
            time.sleep(0.01)
        worker = int(Path(f"/proc/{client.pid}/task/{client.pid}/children").read_text())
        os.kill(client.pid if victim == "client" else worker, number)
        # The worker has the pipe too, so this waits for both.
        client.communicate()
        assert client.returncode == (2 if victim == "worker" else -number) and os.listdir() == ["file.h5"]


def check_diff_tells_content_from_storage():
    def write(path, change=lambda f: None, **storage):
        with h5py.File(path, "w") as f:
            f.create_dataset("v", data=np.arange(60.0).reshape(6, 10), **storage).attrs["unit"] = "K"
            f["twin"], f["again"], f["soft"] = f["v"][...], f["v"], h5py.SoftLink("v")
            f["to"] = f["v"].regionref[1:3]
            change(f)

    def relink(name, target):
        return lambda f: (f.pop(name), f.__setitem__(name, target(f)))

    write("a.h5")
    write("b.h5", chunks=(4, 4), compression="lzf")
    found = report("diff", "a.h5", "b.h5")
    assert found["equal"] and {"layout", "filters"} <= {d["aspect"] for d in found["differences"] if d["kind"] == "storage"}
    for change, wanted in [(lambda f: f["twin"].__setitem__((4, 7), -0.5), ("/twin", "values", "47", "-0.5", "1 of 60 elements, first at [4, 7]")),
                           (lambda f: f["v"].attrs.modify("unit", "C"), ("/again", "values", '"K"', '"C"')),
                           (lambda f: f["v"].attrs.pop("unit"), ("/again", "attribute")),
                           (lambda f: f.create_group("new"), ("/new", "link", "missing")),
                           (relink("soft", lambda f: h5py.SoftLink("twin")), ("/soft", "link")),
                           (relink("twin", lambda f: f["v"]), ("/twin", "identity")),
                           (relink("twin", lambda f: f["v"][...].astype("f4")), ("/twin", "type", "float64", "float32")),
                           (relink("twin", lambda f: f["v"][...].ravel()), ("/twin", "shape")),
                           (relink("to", lambda f: f["v"].regionref[2:4]), ("/to", "values")),
                           (relink("to", lambda f: f["twin"].regionref[1:3]), ("/to", "values"))]:
        write("b.h5", change, chunks=(4, 4))
        (first,) = [d for d in report("diff", "a.h5", "b.h5", status=1)["differences"] if d["kind"] == "content"]
        assert tuple(first[key] for key in ("path", "aspect", "first", "second", "note"))[: len(wanted)] == wanted, first


def check_a_number_with_mostly_unused_bits_is_copied():
    twelve_bits = h5py.h5t.STD_U32LE.copy()
    twelve_bits.set_precision(12)
    with h5py.File("a.h5", "w") as f:
        h5py.h5d.create(f.id, b"d", twelve_bits, h5py.h5s.create_simple((9,)))
        f["d"][:] = range(9)
    run("repack", "a.h5", "b.h5")
    assert_equal("a.h5", "b.h5")


def check_diff_sees_absent_chunks_and_owns_up_to_unknown_filters():
    for name, chunks, place in (("a.h5", (4,), 90), ("b.h5", (7,), 20), ("c.h5", (4,), 20)):
        with h5py.File(name, "w") as f:
            f.create_dataset("d", (100,), "i2", chunks=chunks, fillvalue=3)[place] = 1
    for other in ("b.h5", "c.h5"):
        assert report("diff", "a.h5", other, status=1)["differences"][0]["note"] == "2 of 100 elements, first at [20]"
    run("diff", "b.h5", "c.h5")
    for name in ("a.h5", "b.h5"):
        with h5py.File(name, "w") as f:
            f.create_dataset("d", (10,), "i2", compression=32020, allow_unknown_filter=True).id.write_direct_chunk((0,), name.encode())
    assert [d["kind"] for d in report("diff", "a.h5", "b.h5", status=1)["differences"]] == ["unknown"]
    run("diff", "a.h5", "a.h5")


main(globals())
