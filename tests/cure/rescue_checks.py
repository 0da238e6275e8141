"""Checks of rescue, and of the findings that lead to it. What was written is the judge."""
import os
import re
import shlex
import sys
import zlib
from pathlib import Path

import h5py
import numpy as np

from broken_files import in_child, sweep, values_of
from harness import ROUNDS, assert_equal, codes, main, overwrite, report, run
from random_files import RandomFile

sys.path.append(str(Path(__file__).resolve().parents[1] / "filter"))
from make_chunks import bitshuffled, framed, pack_blosc, pack_lz4, pack_zstd  # noqa: E402

FILE, COPY = Path("file.h5"), Path("copy.h5")
FRAMES = values_of("frames", (300, 32, 64))


def rescue(*options, status=1):
    """The copy, open, and the report's objects by path."""
    COPY.unlink(missing_ok=True)
    before = FILE.read_bytes()
    outcomes = {outcome["path"]: outcome for outcome in report("rescue", FILE, COPY, *options, status=status)["objects"]}
    assert FILE.read_bytes() == before
    run("check", COPY, "--data")
    return h5py.File(COPY, "r"), outcomes


def places_of(signature):
    return [match.start() for match in re.finditer(re.escape(signature), FILE.read_bytes())]


def write_frames(path=FILE, libver="earliest", frames=FRAMES, flush_after=None, maxshape=(None, 32, 64), **storage):
    file = h5py.File(path, "w", libver=libver, rdcc_nbytes=0)
    stack = file.create_dataset("data", (0 if None in maxshape else len(frames), 32, 64), frames.dtype, maxshape=maxshape, chunks=(1, 32, 64), **storage)
    for count, frame in enumerate(frames, 1):
        stack.resize(max(count, len(stack)), 0)
        stack[count - 1] = frame
        if count == flush_after:
            file.flush()
    return file, stack


def found_frames(copy, kind="chunks"):
    (name,) = [name for name in copy["lost+found"] if name.startswith(kind)]
    assert copy["lost+found"][name].attrs["h5loupe_address"] == int(name.split("_")[1], 16)
    assert b"order" in copy["lost+found"][name].attrs["h5loupe_evidence"]
    return copy["lost+found"][name][...].reshape(-1, 32, 64)


def lz4_in_blocks(size):
    def pack(values):
        plain = values.tobytes()
        blocks = [min(plain[at : at + size], pack_lz4(plain[at : at + size]), key=len) for at in range(0, len(plain), size)]
        return framed(len(plain), size, blocks)

    return pack


# For chunks of 4,096 bytes of uint16: the filter, its parameters, and what packs a chunk. The rest is left to libhdf5.
STORAGES = {
    "zstd": (32015, (3,), lambda values: pack_zstd(values.tobytes())),
    "lz4": (32004, (0,), lz4_in_blocks(4096)),
    "lz4_own_blocks": (32004, (0,), lz4_in_blocks(1000)),
    "bitshuffle_lz4": (32008, (0, 5, 2, 0, 2), lambda values: bitshuffled(values, 4096, pack_lz4)),
    "bitshuffle_lz4_one_block": (32008, (0, 5, 2, 2048, 2), lambda values: bitshuffled(values, 2048, pack_lz4)),
    "bitshuffle_zstd": (32008, (0, 5, 2, 0, 3), lambda values: bitshuffled(values, 4096, pack_zstd)),
    "bitshuffle": (32008, (0, 5, 2, 0, 0), lambda values: bitshuffled(values, 4096, None)),
    "blosc": (32001, (2, 2, 2, 4096, 5, 1, 5), lambda values: pack_blosc(values, 1, "zstd")),
    "plain": {},
    "gzip": {"compression": "gzip"},
    "gzip_9": {"compression": 9},
    "gzip_signed": {"compression": "gzip", "dtype": "i2"},
    "gzip_shuffled": {"compression": "gzip", "shuffle": True},
    "gzip_shuffled_checked": {"compression": "gzip", "shuffle": True, "fletcher32": True},
}


def rescue_without_indexes(*names):
    """Writes a dataset for each of STORAGES, and zeroes the one node of its index. Returns the frames of each, and for each find its
    kind, evidence and frames. h5py lacks the plugins, so `values` reads the copy."""
    written = {name: values_of(name, (12, 32, 64)) for name in names}
    with h5py.File(FILE, "w") as file:
        for name, values in written.items():
            if isinstance(STORAGES[name], dict):
                file.create_dataset(name, data=values, chunks=(1, 32, 64), **STORAGES[name])
                continue
            number, parameters, pack = STORAGES[name]
            stack = file.create_dataset(name, values.shape, values.dtype, chunks=(1, 32, 64), compression=number, compression_opts=parameters, allow_unknown_filter=True)
            for position, frame in enumerate(values):
                stack.id.write_direct_chunk((position, 0, 0), pack(frame.ravel()))
    for node in places_of(b"TREE\1"):
        overwrite(FILE, node, bytes(3136))
    finds = []
    with rescue()[0] as copy:
        for name, found in copy["lost+found"].items():
            values = np.frombuffer(run("values", COPY, found.name, "--raw").stdout, found.dtype)
            finds.append((name.split("_")[0], found.attrs["h5loupe_evidence"].decode(), values.reshape(-1, 32, 64)))
    return written, finds


def check_random_faults_never_give_a_wrong_value():
    sweep(range(ROUNDS // 8))


def check_sound_files_are_copied_whole():
    for seed in range(ROUNDS // 4):
        RandomFile(FILE, seed)
        COPY.unlink(missing_ok=True)
        outcomes = report("rescue", FILE, COPY, status=(0, 1))["objects"]
        assert all(outcome["state"] == "whole" or outcome["found"] for outcome in outcomes), seed
        if not any(outcome["found"] for outcome in outcomes):
            assert_equal(FILE, COPY)


def check_the_top_of_each_index_is_not_needed():
    for libver, maxshape, signature, size in (
        ("earliest", (None, 32, 64), b"TREE\1\1", 500),
        ("latest", (None, 32, 64), b"EAHD", 60),
        ("latest", (None, 32, 64), b"EASB", 40),
        ("latest", (300, 32, 64), b"FAHD", 24),
    ):
        for storage in ({}, {"compression": "gzip"}):
            write_frames(libver=libver, maxshape=maxshape, **storage)[0].close()
            overwrite(FILE, places_of(signature)[0], bytes(size))
            with rescue(status=0)[0] as copy:
                assert (copy["data"][...] == FRAMES).all(), signature


def check_chunks_of_a_lost_node_are_found_and_never_misplaced():
    for maxshape, signature, most_lost in (((None, 32, 64), b"EAIB", 4), ((None, None, 64), b"BTIN", 8), ((None, None, 64), b"BTLF", 70)):
        for storage in ({}, {"compression": "gzip"}):
            write_frames(libver="latest", maxshape=maxshape, **storage)[0].close()
            overwrite(FILE, places_of(signature)[0], bytes(60))
            copy, outcomes = rescue()
            with copy:
                missing = [number for number in range(300) if (copy["data"][number] != FRAMES[number]).any()]
                assert 0 < len(missing) == outcomes["/data"]["lost_chunks"] <= most_lost, (signature, missing)
                assert not copy["data"][missing].any() and (found_frames(copy) == FRAMES[missing]).all(), signature


def check_twin_datasets_do_not_swap_leaves():
    with h5py.File(FILE, "w") as file:
        for name in "ab":
            file.create_dataset(name, data=values_of(name, (300, 512)), chunks=(1, 512), compression="gzip")
    for root in places_of(b"TREE\1\1"):
        overwrite(FILE, root, bytes(500))
    copy, outcomes = rescue()
    assert not copy["a"][...].any() and not copy["b"][...].any() and outcomes["/a"]["lost_chunks"] == 300
    (found,) = copy["lost+found"].values()
    assert len(found) == 600 and found.attrs["h5loupe_first_elements"][:, 0].tolist() == 2 * list(range(300))


def check_members_of_a_damaged_group_keep_their_names():
    for libver, signature, size in (("earliest", b"TREE\0\1", 100), ("earliest", b"TREE\0\0", 100), ("latest", b"FRHP", 100), ("latest", b"FHIB", 40), ("latest", b"BTHD", 30)):
        with h5py.File(FILE, "w", libver=libver) as file:
            for number in range(400):
                file[f"item{number}"] = number
        overwrite(FILE, places_of(signature)[0], bytes(size))
        with rescue(status=(0, 1))[0] as copy:
            assert {name: item[()] for name, item in copy.items()} == {f"item{number}": number for number in range(400)}, signature


def check_a_lost_symbol_node_leaves_names_and_objects_apart():
    with h5py.File(FILE, "w") as file:
        for number in range(40):
            file[f"item{number}"] = number
    overwrite(FILE, places_of(b"SNOD")[2], bytes(300))
    copy, outcomes = rescue()
    lost = {int(path[5:]) for path, outcome in outcomes.items() if outcome["state"] == "lost"}
    assert lost and lost == {item[()] for item in copy["lost+found"].values()}
    assert all(copy[f"item{number}"][()] == number for number in set(range(40)) - lost)


def check_first_sectors_gone():
    for libver in ("earliest", "latest"):
        for user_block, lost in ((0, 40), (512, 40), (0, 512), (1024, 512)):
            with h5py.File(FILE, "w", libver=libver, userblock_size=user_block) as file:
                for number in range(30):
                    file[f"group{number}/values"] = values_of(str(number), 500)
            overwrite(FILE, 0, bytes(user_block + lost))
            assert b"h5loupe-cli rescue" in run("check", FILE, status=2).stderr
            copy, outcomes = rescue(status=(0, 1))
            with copy:
                named = {int(match[1]): path for path, outcome in outcomes.items() if outcome["state"] == "whole" and (match := re.search(r"group(\d+)/values$", path))}
                assert all((copy[path][...] == values_of(str(number), 500)).all() for number, path in named.items())
                assert len(named) >= (30 if lost == 40 else 27), (libver, user_block, lost, len(named))


def check_killed_writer_with_each_filter():
    for storage in ({}, {"fletcher32": True}, {"compression": "lzf", "shuffle": True}, {"compression": "gzip", "shuffle": True, "fletcher32": True}):
        for libver in ("earliest", "latest"):
            write_frames("like.h5", libver, FRAMES[:2], **storage)[0].close()
            in_child(lambda: write_frames(libver=libver, **storage))
            with rescue("--like", "like.h5")[0] as copy:
                assert (found_frames(copy) == FRAMES).all(), (storage, libver)


def check_each_kind_of_stream_comes_back_with_its_own_values():
    for names in (
        ("zstd", "lz4", "bitshuffle_lz4", "bitshuffle_zstd", "blosc", "gzip", "gzip_shuffled_checked"),
        ("lz4_own_blocks",),
        ("bitshuffle",),
    ):
        for order in (names, names[::-1]):
            written, finds = rescue_without_indexes(*order)
            assert len(finds) == len(names), finds
            for name, values in written.items():
                ((kind, evidence, found),) = [find for find in finds if f"those of /{name}," in find[1]]
                assert kind == "chunks" and "look the same" not in evidence and np.array_equal(found, values), (name, evidence)


def check_chunks_that_may_have_other_values_are_called_guessed():
    for names in (("gzip", "gzip_shuffled"), ("gzip", "gzip_signed"), ("bitshuffle_lz4_one_block", "lz4"), ("bitshuffle_lz4", "lz4_own_blocks"), ("bitshuffle", "plain")):
        written, finds = rescue_without_indexes(*names)
        assert sum(len(found) for _, _, found in finds) == 24 and any(kind == "guessed" for kind, _, _ in finds), names
        for kind, evidence, found in finds:
            if kind == "guessed":
                assert "wrong values" in evidence and all(f"/{name}" in evidence for name in names), evidence
            else:
                assert any(np.array_equal(found, values) for values in written.values()), names


def check_chunks_that_read_alike_are_only_mixed():
    written, ((kind, evidence, found),) = rescue_without_indexes("gzip", "gzip_9")
    assert kind == "chunks" and "look the same." in evidence and np.array_equal(found, np.concatenate(list(written.values())))


def check_a_lax_filter_takes_no_chunks_of_another():
    """The leaves of the indexes are left. Frames that start with a small number pass for those of scale-offset."""
    with h5py.File(FILE, "w") as file:
        frames = FRAMES.copy()
        frames[:, 0, :2] = 3, 0
        file.create_dataset("a_scaled", data=FRAMES, chunks=(1, 32, 64), scaleoffset=0)
        file.create_dataset("b_plain", data=frames, chunks=(1, 32, 64))
        file.create_dataset("c_plain", data=frames, chunks=(1, 32, 64))
    for root in places_of(b"TREE\1\1"):
        overwrite(FILE, root, bytes(500))
    with rescue()[0] as copy:
        found = {name: item[...].reshape(-1, 32, 64) for name, item in copy["lost+found"].items()}
    assert all(name.startswith("chunks") for name in found)
    assert sorted(values.tobytes() for values in found.values()) == sorted([FRAMES.tobytes(), 2 * frames.tobytes()])


def check_plain_frames_that_begin_and_end_with_zeros():
    frames = FRAMES.copy()
    frames[:, 0, :3] = frames[:, -1, -2:] = 0
    in_child(lambda: write_frames(frames=frames, flush_after=10))
    copy, _ = rescue()
    assert (copy["data"][...] == frames[:10]).all() and (found_frames(copy) == frames[10:]).all()


def check_type_and_shape_by_hand():
    for shuffle in (False, True):
        for dtype, spelt in ((">i4", ">I4"), ("<f4", "Float32"), ("<u2", "uint16")):
            in_child(lambda: write_frames(frames=FRAMES.astype(dtype), compression="gzip", shuffle=shuffle))
            with rescue("--type", spelt, "--chunk", "32 x 64")[0] as copy:
                assert found_frames(copy).dtype == dtype and (found_frames(copy) == FRAMES).all()
    for options in (["--type", "u2"], ["--type", "u3", "--chunk", "5"], ["--type", "u2", "--chunk", "0"], ["--like", "nothing.h5"]):
        assert run("rescue", FILE, "other.h5", *options, status=2).stderr and not Path("other.h5").exists()


def check_streams_are_kept_without_any_type():
    in_child(lambda: write_frames(compression="gzip"))
    (found,) = rescue()[0]["lost+found"].values()
    assert found[...].tobytes() == FRAMES.tobytes()


def check_a_deleted_dataset_comes_back():
    write_frames("like.h5", frames=FRAMES[:1], compression="gzip")[0].close()
    write_frames(compression="gzip")[0].close()
    with h5py.File(FILE, "r+") as file:
        file["later"] = np.arange(5000)
    with h5py.File(FILE, "r+") as file:
        del file["data"]
    copy, _ = rescue("--like", "like.h5")
    assert "data" not in copy and any(item.size == FRAMES.size and (item[...].ravel() == FRAMES.ravel()).all() for item in copy["lost+found"].values())


def check_dead_strings_and_references_are_listed():
    with h5py.File(FILE, "w") as file:
        gone, kept = file.create_dataset("gone", data=1), file.create_dataset("kept", data=2)
        file["references"] = np.array([kept.ref, gone.ref, kept.ref], h5py.ref_dtype)
        kept.attrs["other"], kept.attrs["size"] = gone.ref, 5
        file.create_dataset("lines", data=[f"{number:0100}" for number in range(2000)], dtype=h5py.string_dtype())
        header = h5py.h5o.get_info(gone.id).addr
    overwrite(FILE, header, bytes(64))
    overwrite(FILE, places_of(b"GCOL")[1], bytes(64))
    copy, outcomes = rescue()
    assert outcomes["/gone"]["state"] == "lost" and outcomes["/kept"]["lost_attributes"] == ["other"] and dict(copy["kept"].attrs) == {"size": 5}
    assert [bool(one) and copy[one].name for one in copy["references"]] == ["/kept", False, "/kept"]
    assert outcomes["/references"]["lost_elements"] == [{"first": [1], "last": [1]}]
    lost = {number for box in outcomes["/lines"]["lost_elements"] for number in range(box["first"][0], box["last"][0] + 1)}
    assert lost and copy["lines"][...].tolist() == [b"" if number in lost else b"%0100d" % number for number in range(2000)]


def assert_second_reference_is_listed(copy, outcomes):
    first, second = copy["holder"][...]
    assert copy[first].name == "/good" and not second and "other" not in copy["holder"].attrs
    assert outcomes["/holder"]["lost_elements"] == [{"first": [1], "last": [1]}] and outcomes["/holder"]["lost_attributes"] == ["other"]


def write_holder(file, target):
    file["good"] = [4, 5]
    file["holder"] = np.array([file["good"].ref, target.ref], h5py.ref_dtype)
    file["holder"].attrs["other"] = target.ref


def check_references_to_unreadable_strings_are_listed():
    with h5py.File(FILE, "w") as file:
        texts = file.create_dataset("texts", (4,), h5py.string_dtype(), chunks=(4,), compression=40000, allow_unknown_filter=True)
        texts.id.write_direct_chunk((0,), b"unknown")
        write_holder(file, texts)
    copy, outcomes = rescue()
    assert outcomes["/texts"]["state"] == "lost"
    assert_second_reference_is_listed(copy, outcomes)


def check_references_to_what_libhdf5_refuses_are_listed():
    for is_linked in (True, False):
        with h5py.File(FILE, "w") as file:
            # A link to itself keeps the group, and so the dataset, once no path leads there.
            ring = file.create_group("ring")
            ring["ring"] = ring
            write_holder(file, ring.create_dataset("odd", data=np.arange(3.0), fletcher32=True))
            if not is_linked:
                del file["ring"]
        # A filter that no chunk may skip, under a number that no plugin can have.
        overwrite(FILE, places_of(b"fletcher32")[0] - 8, bytes([200]))
        copy, outcomes = rescue()
        with copy:
            assert_second_reference_is_listed(copy, outcomes)
            assert not is_linked or "cannot be copied" in outcomes["/ring/odd"]["remark"]


def check_a_cut_array_lists_its_elements():
    values = values_of("cube", (7, 100, 300))
    with h5py.File(FILE, "w") as file:
        start = file.create_dataset("cube", data=values, fillvalue=9).id.get_offset()
    os.truncate(FILE, start + 2 * (2 * 30_000 + 5 * 300 + 17) + 1)
    copy, outcomes = rescue()
    values.flat[2 * 30_000 + 5 * 300 + 17 :] = 9
    assert (copy["cube"][...] == values).all()
    assert [(box["first"], box["last"]) for box in outcomes["/cube"]["lost_elements"]] == [([2, 5, 17], [2, 5, 299]), ([2, 6, 0], [2, 99, 299]), ([3, 0, 0], [6, 99, 299])]


def check_a_damaged_header_loses_its_name():
    with h5py.File(FILE, "w", libver="latest") as file:
        header = h5py.h5o.get_info(file.create_dataset("values", data=np.arange(100)).id).addr
    overwrite(FILE, header + 200, b"\1\2\3\4")
    copy, outcomes = rescue()
    assert outcomes["/values"]["state"] == "lost" and "values" not in copy
    assert b"damaged" in copy[f"lost+found/dataset_{header:012x}"].attrs["h5loupe_evidence"]


def check_a_spoilt_filter_is_not_lent_to_found_chunks():
    write_frames(frames=FRAMES[:20], compression="gzip")[0].close()
    overwrite(FILE, places_of(b"deflate\0")[0] + 10, b"\x80")
    (found,) = [item for name, item in rescue()[0]["lost+found"].items() if name.startswith("streams")]
    assert found[...].tobytes() == FRAMES[:20].tobytes()


def check_no_bit_of_one_type_costs_the_other_objects():
    with h5py.File(FILE, "w") as file:
        file["odd"], file["good"] = np.arange(3.0), [4, 5]
    whole, (start,) = FILE.read_bytes(), places_of(b"\x11\x20\x3f\0\x08")
    for bit in range(8, 32):
        FILE.write_bytes(whole)
        overwrite(FILE, start + bit // 8, bytes([whole[start + bit // 8] ^ 1 << bit % 8]))
        with rescue(status=(0, 1))[0] as copy:
            assert copy["good"][1] == 5


def check_one_wrong_byte_costs_nothing():
    write_frames(libver="latest")[0].close()
    overwrite(FILE, places_of(b"EAHD")[0] + 9, b"\x55")
    assert (rescue(status=0)[0]["data"][...] == FRAMES).all()


def check_missing_rows_are_named():
    def write():
        file, stack = write_frames(libver="latest", frames=FRAMES[:20])
        stack.resize(50, 0)
        file.flush()
        return file

    in_child(write)
    (finding,) = [one for one in report("check", FILE)["findings"] if one["code"] == "unfinished_write"]
    assert finding["object"] == "/data" and finding["lost"] == ["elements [20, 0, 0] to [49, 31, 63]"]
    assert rescue()[1]["/data"]["lost_elements"] == [{"first": [20, 0, 0], "last": [49, 31, 63]}]


def check_an_unfinished_file_is_never_repacked():
    for libver in ("earliest", "latest"):
        in_child(lambda: write_frames(libver=libver, flush_after=50, compression="gzip"))
        findings = report("check", FILE)["findings"]
        assert "unaccounted_space" not in codes(FILE) and all(" rescue " in one["command"] for one in findings)
        assert b"rescue" in run("repack", FILE, COPY, status=2).stderr and not COPY.exists()
    command = shlex.split(findings[0]["command"])
    run(*command[1:], status=1)
    assert codes(command[3]) == []


def check_a_live_writer_is_told_from_a_dead_one():
    for libver in ("earliest", "latest"):
        file, _ = write_frames(libver=libver)
        (finding,) = report("check", FILE)["findings"]
        assert f"process {os.getpid()}" in finding["message"] and "command" not in finding and finding["severity"] == "warning"
        assert run("repack", FILE, COPY, status=2).stderr.count(b"still writing") == 1
        Path("dead.h5").write_bytes(FILE.read_bytes())
        assert "unfinished_write" in codes("dead.h5", status=(0, 1))
        file.close()


def check_a_dry_run_writes_nothing_and_says_the_same():
    in_child(lambda: write_frames(flush_after=50, compression="gzip"))
    rehearsed = report("rescue", FILE, COPY, "--dry-run", status=1)["objects"]
    assert os.listdir() == [FILE.name] and rehearsed == list(rescue()[1].values())


def check_false_starts_end_quickly_and_give_nothing():
    stream = zlib.compress(FRAMES[0].tobytes())
    old_header = b"\1\0\1\0\1\0\0\0\x00\x00\x10\0\0\0\0\0\1\0\x10\0\0\0\0\0"
    for unit in (b"\x78\x9c", b"\x78\x01\0\xff\xff\0\0", stream[:-9], b"OHDR\2\2\xff\xff\x0f\0" + bytes(14), old_header, b"FHDB\0" + bytes(19), b"TREE\1\0\x40\0" + b"\1" * 16):
        write_frames(frames=FRAMES[:3], compression="gzip")[0].close()
        with open(FILE, "ab") as file:
            file.write(unit * (1_000_000 // len(unit)))
        with rescue(status=(0, 1))[0] as copy:
            assert list(copy) == ["data"] and (copy["data"][...] == FRAMES[:3]).all()


def check_other_files_give_no_copy():
    for content in (b"", b"some text\n" * 500, np.random.default_rng(1).bytes(100_000), b"PK\3\4" + bytes(5000)):
        FILE.write_bytes(content)
        assert run("rescue", FILE, COPY, status=2).stderr and os.listdir() == [FILE.name]


main(globals())
