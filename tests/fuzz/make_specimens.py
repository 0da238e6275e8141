"""make_specimens.py DIR: writes the small sound files that library_sweep spoils, each in both formats."""
import ctypes
import os
import sys
from pathlib import Path

import h5py
import numpy as np
from h5py import h5d, h5f, h5g, h5p, h5s, h5t, h5z

sys.dont_write_bytecode = True
from make_seeds import call

VALUES = np.arange(1, 25, dtype="i4").reshape(6, 4)


def dataset_settings(**calls):
    creation = h5p.create(h5p.DATASET_CREATE)
    for name, arguments in calls.items():
        getattr(creation, name)(*arguments)
    return creation


def links(f):
    f["x"] = 1
    f["g/hard"], f["g/soft"], f["g/up"] = f["x"], h5py.SoftLink("/x"), f
    f["outside/é"] = h5py.ExternalLink("other.h5", "/x")
    h5g.open(f.id, b"/").set_comment(b"g", b"a remark")


def many_links(f):
    f["x"] = 1
    for i in range(19):
        f[f"many/n{i:02}"] = f["x"]


def ordered_links(f):
    creation = h5p.create(h5p.GROUP_CREATE)
    creation.set_link_creation_order(h5p.CRT_ORDER_TRACKED | h5p.CRT_ORDER_INDEXED)
    call("H5Pset_link_phase_change", creation, 2, 1)
    call("H5Pset_est_link_info", creation, 2, 4)
    for name, count, length in ("few", 2, 1), ("dense", 4, 150):
        group = h5py.Group(h5g.create(f.id, name.encode(), gcpl=creation))
        for i in range(count):
            group[str(i) * length] = h5py.SoftLink("/") if i == 1 else f


def packed_links(f):
    creation = h5p.create(h5p.GROUP_CREATE)
    call("H5Pset_deflate", creation, 6)
    call("H5Pset_link_phase_change", creation, 0, 0)
    h5py.Group(h5g.create(f.id, b"packed", gcpl=creation))["up"] = f


def attributes(f):
    f.attrs["text"], f.attrs["row"], f.attrs["none"] = "metre", np.arange(3, dtype="u2"), h5py.Empty("f4")
    f.attrs["record"] = np.array([(1, "a")], [("n", "u1"), ("s", h5py.string_dtype())])


def dense_attributes(f):
    creation = dataset_settings(set_attr_phase_change=(2, 1), set_attr_creation_order=(3,))
    x = h5py.Dataset(h5d.create(f.id, b"x", h5t.STD_U8LE, h5s.create(h5s.SCALAR), dcpl=creation))
    x.attrs["a"], x.attrs["b"], x.attrs["huge"] = 1, np.bytes_("c"), np.zeros(4200, "u1")


def plain_types(f):
    for name, kind in ("int", ">i2"), ("float", "f4"), ("string", "S3"), ("opaque", "V2"):
        f[name] = np.ones(2, kind)
    h5d.create(f.id, b"bits", h5t.STD_B8LE, h5s.create_simple((2,)))
    h5d.create(f.id, b"time", h5t.UNIX_D32LE, h5s.create_simple((2,)))


def nested_types(f):
    f["enum"] = np.array([0, 1], h5py.enum_dtype({"off": 0, "on": 1}, "i1"))
    f["pair"] = np.ones(2, [("a", "u1"), ("b", "i2")])
    f["array"] = np.ones(2, [("v", "i2", (2, 3))])


def heap_types(f):
    f["strings"] = ["one", "two"]
    f.create_dataset("ragged", (2,), h5py.vlen_dtype("i2"), chunks=(2,))[0] = [1, 2, 3]
    f["object"] = np.array([f.ref], h5py.ref_dtype)
    f["region"] = np.array([f["strings"].regionref[:1]], h5py.regionref_dtype)


def committed(f):
    f["type"] = np.dtype("i2")
    f.create_dataset("x", data=[1, 2], dtype=f["type"]).attrs.create("a", 3, dtype=f["type"])


def layouts(f):
    f.create_dataset("contiguous", data=VALUES, track_times=True)
    f.create_dataset("compact", data=VALUES[0], dcpl=dataset_settings(set_layout=(h5d.COMPACT,)))
    f.create_dataset("unwritten", (3,), "i4")


def fill_values(f):
    f.create_dataset("chunked", (4,), "i4", chunks=(2,), fillvalue=7)[0] = 1
    f.create_dataset("unwritten", (4,), "i2", fillvalue=7)
    f.create_dataset("text", (2,), h5py.string_dtype(), fillvalue="none")


def chunk_indexes(f):
    for name, maximum in ("fixed", None), ("growing", (6, None)), ("tree", (None, None)):
        f.create_dataset(name, data=VALUES, chunks=(2, 2), maxshape=maximum)


def packed_indexes(f):
    for name, maximum in ("fixed", None), ("growing", (6, None)), ("tree", (None, None)):
        f.create_dataset(name, data=VALUES, chunks=(4, 4), maxshape=maximum, compression="gzip")


def no_index(f):
    f.create_dataset("single", data=VALUES, chunks=VALUES.shape)
    f.create_dataset("packed", data=VALUES, chunks=VALUES.shape, compression="gzip")
    f.create_dataset("implicit", data=VALUES, chunks=(2, 4), dcpl=dataset_settings(set_alloc_time=(h5d.ALLOC_TIME_EARLY,)))


def deep_indexes(f):
    f.create_dataset("fixed", (1030,), "u1", chunks=(1,))[1029] = 1
    f.create_dataset("growing", (300,), "u1", chunks=(1,), maxshape=(None,))[[5, 299]] = 1
    f.create_dataset("tree", data=np.ones((1, 90), "u1"), chunks=(1, 1), maxshape=(None, None))


def filters(f):
    f.create_dataset("shuffle", data=VALUES, chunks=(3, 4), shuffle=True)
    f.create_dataset("three", data=VALUES, chunks=(3, 4), shuffle=True, compression="gzip", fletcher32=True)
    f.create_dataset("szip", data=VALUES, chunks=(6, 4), compression="szip", compression_opts=("nn", 4))


def bit_filters(f):
    f.create_dataset("scaled", data=VALUES, chunks=(3, 4), scaleoffset=0)
    f.create_dataset("rounded", data=VALUES / 3, chunks=(3, 4), scaleoffset=2)
    narrow = h5t.STD_I32LE.copy()
    narrow.set_precision(20)
    creation = dataset_settings(set_chunk=((3, 4),), set_filter=(h5z.FILTER_NBIT,))
    h5d.create(f.id, b"nbit", narrow, h5s.create_simple(VALUES.shape), dcpl=creation).write(h5s.ALL, h5s.ALL, VALUES)


def external(f):
    Path("values.bin").write_bytes(bytes(96))
    f.create_dataset("x", data=VALUES, external=[("values.bin", 0, 40), ("values.bin", 40, 56)])


def virtual(f):
    f["x"] = VALUES[0]
    layout = h5py.VirtualLayout((2, 4), "i4")
    layout[0], layout[1, :2] = h5py.VirtualSource(".", "x", (4,)), h5py.VirtualSource(".", "x", (4,))[::2]
    f.create_virtual_dataset("virtual", layout, fillvalue=7)


def shared_list(f):
    for name in "xy":
        f.create_dataset(name, data=VALUES, chunks=(6, 4), shuffle=True, fillvalue=7).attrs["a"] = 1


def shared_tree(f):
    shared_list(f)


def free_space(f):
    f["gone"], f["x"] = VALUES, VALUES
    del f["gone"]


def paged(f):
    free_space(f)


def narrow(f):
    links(f)
    f.create_dataset("chunked", data=VALUES, chunks=(3, 4)).attrs["text"] = "metre"


def cache_image(f):
    # The blocks of a heap are saved as dependent on its header.
    for i in range(9):
        f[str(i)] = f


def write(fill, is_new):
    creation, access = h5p.create(h5p.FILE_CREATE), h5p.create(h5p.FILE_ACCESS)
    access.set_libver_bounds(h5f.LIBVER_LATEST if is_new else h5f.LIBVER_EARLIEST, h5f.LIBVER_LATEST)
    creation.set_obj_track_times(False)
    if fill is not layouts:
        # Small nodes make deep trees of few bytes.
        call("H5Pset_sym_k", creation, 2, 2)
        call("H5Pset_istore_k", creation, 2)
    if fill in (shared_list, shared_tree):
        call("H5Pset_shared_mesg_nindexes", creation, 1)
        call("H5Pset_shared_mesg_index", creation, 0, 0x182A, 1)
        call("H5Pset_shared_mesg_phase_change", creation, *((9, 4) if fill is shared_list else (0, 0)))
    elif fill in (free_space, paged):
        creation.set_file_space_strategy(h5f.FSPACE_STRATEGY_PAGE if fill is paged else h5f.FSPACE_STRATEGY_FSM_AGGR, True, 1)
    elif fill is narrow:
        creation.set_sizes(4, 4)
    elif fill is cache_image:
        # The version, "generate an image" and "entries never age out" of H5AC_cache_image_config_t.
        call("H5Pset_mdc_image_config", access, (ctypes.c_int * 3)(1, 1, -1))
    name = f"{fill.__name__}_{'new' if is_new else 'old'}.h5"
    with h5py.File(h5f.create(name.encode(), fcpl=creation, fapl=access)) as f:
        fill(f)


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    for fill in (links, many_links, ordered_links, attributes, dense_attributes, plain_types, nested_types, heap_types,
                 committed, layouts, fill_values, chunk_indexes, packed_indexes, filters, bit_filters, external,
                 virtual, shared_list, free_space, narrow):
        write(fill, False)
        write(fill, True)
    for fill in packed_links, no_index, deep_indexes, shared_tree, paged, cache_image:
        write(fill, True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
