"""make_chunks.py CASES [PLAIN]: writes packed chunks as chunk_case.h reads them, and the bytes that each stands for.

libhdf5 packs and unpacks those whose filters it has. For the plugins, the codec libraries pack, and NumPy shuffles.
"""
import bz2
import ctypes
import io
import struct
import sys
import zlib
from pathlib import Path

import h5py
import numpy as np
from h5py import h5p, h5t, h5z

RANDOM = np.random.default_rng(7)
LIBRARY = ctypes.CDLL(h5p.__file__)
LZ4, ZSTD, BLOSC = (ctypes.CDLL(name) for name in ("liblz4.so.1", "libzstd.so.1", "libblosc.so.1"))
SIZE = ctypes.c_size_t


def counts(dtype, count=1003):
    return (RANDOM.poisson(9, count) + 40).astype(dtype)


def by_library(values, *steps, stored=None, fill=None):
    """One chunk through the steps, each of which adds a filter."""
    creation = h5p.create(h5p.DATASET_CREATE)
    creation.set_chunk(values.shape)
    if fill is not None:
        creation.set_fill_value(np.array(fill, values.dtype))
    for step in steps:
        step(creation)
    stored = stored or h5t.py_create(values.dtype)
    with h5py.File(io.BytesIO(), "w") as f:
        dataset = h5py.h5d.create(f.id, b"d", stored, h5py.h5s.create_simple(values.shape), creation)
        dataset.write(h5py.h5s.ALL, h5py.h5s.ALL, values)
        dataset.close()
        dataset = f["d"].id
        plain = np.zeros(values.shape, f"V{stored.get_size()}")
        dataset.read(h5py.h5s.ALL, h5py.h5s.ALL, plain, mtype=stored)
        mask, packed = dataset.read_direct_chunk((0,) * values.ndim)
        assert mask == 0, "a filter was skipped"
        return [filter_of(dataset.get_create_plist(), i) for i in range(len(steps))], packed, plain.tobytes()


def filter_of(creation, index):
    count, values = SIZE(64), (ctypes.c_uint * 64)()
    number = LIBRARY.H5Pget_filter2(ctypes.c_int64(creation.id), index, None, ctypes.byref(count), values, SIZE(0), None, None)
    return number, values[: count.value]


def step(number, *parameters):
    return lambda creation: creation.set_filter(number, h5z.FLAG_OPTIONAL, parameters)


def szip(options, block):
    return lambda creation: creation.set_szip(options, block)


def narrowed(base, precision, offset):
    stored = base.copy()
    stored.set_precision(precision)
    stored.set_offset(offset)
    return stored


def library_cases():
    deflate, shuffle, fletcher, nbit, lzf = step(1, 4), step(2), step(3), step(5), step(32000)
    yield "deflate", by_library(counts("u2"), deflate)
    yield "deflate_zeros", by_library(np.zeros(200_000, "u1"), step(1, 9))
    yield "lzf", by_library(counts("u4"), lzf)
    for size in 1, 2, 3, 4, 8, 12, 16:
        yield f"shuffle_{size}", by_library(np.frombuffer(RANDOM.bytes(size * 301), f"S{size}"), shuffle)
    for size in 1, 2, 15, 16, 17, 4096, 9001:
        yield f"fletcher_{size}", by_library(np.frombuffer(RANDOM.bytes(size), "u1"), fletcher)
    yield "fletcher_ones", by_library(np.full(9000, 255, "u1"), fletcher)
    yield "fletcher_zeros", by_library(np.zeros(100, "u1"), fletcher)
    yield "shuffle_deflate_fletcher", by_library(counts("f4"), shuffle, deflate, fletcher)
    yield "shuffle_deflate_frame", by_library(RANDOM.poisson(200, (100, 100)).astype("u4"), shuffle, deflate)
    yield "fletcher_shuffle_deflate", by_library(counts("f8"), fletcher, shuffle, deflate)
    yield "deflate_twice", by_library(np.frombuffer(RANDOM.bytes(999), "u1"), deflate, shuffle, deflate)
    for name, dtype in ("u1", "u1"), ("i2", "<i2"), ("i2be", ">i2"), ("u4", "u4"), ("f8", "f8"):
        yield f"szip_{name}", by_library(counts(dtype, 1024), szip(h5z.SZIP_NN_OPTION_MASK, 16))
        yield f"szip_padded_{name}", by_library(counts(dtype, (21, 45)), szip(h5z.SZIP_EC_OPTION_MASK, 10))
    yield "szip_20_bits", by_library(counts("i4"), szip(h5z.SZIP_NN_OPTION_MASK, 8), stored=narrowed(h5t.STD_I32LE, 20, 0))

    for name, base, precision, offset in (("le", h5t.STD_I32LE, 17, 4), ("be", h5t.STD_I32BE, 17, 4),
                                          ("byte", h5t.STD_U8LE, 7, 1), ("wide", h5t.STD_I64BE, 61, 2)):
        yield f"nbit_{name}", by_library(counts("i4") - 45, nbit, stored=narrowed(base, precision, offset))
    yield "nbit_every_bit", by_library(counts("i4"), nbit)
    record = h5t.create(h5t.COMPOUND, 24)
    record.insert(b"n", 1, narrowed(h5t.STD_I32BE, 11, 3))
    record.insert(b"row", 6, h5t.array_create(narrowed(h5t.STD_U16LE, 9, 2), (3,)))
    record.insert(b"text", 14, h5t.py_create(np.dtype("S5")))
    records = np.array([(i - 9, (i, 2 * i, 300), b"ab%d" % i) for i in range(50)], [("n", "i4"), ("row", "u2", 3), ("text", "S5")])
    yield "nbit_compound", by_library(records, nbit, stored=record)

    for name, dtype in ("u1", "u1"), ("i1", "i1"), ("i2be", ">i2"), ("i4", "i4"), ("u8", "u8"):
        yield f"scale_{name}", by_library(counts(dtype), step(6, 2, 0), fill=49)
    yield "scale_negative", by_library(counts("i8") - 2**40, step(6, 2, 0))
    yield "scale_wide", by_library(RANDOM.integers(-(2**60), 2**60, 99), step(6, 2, 0))
    yield "scale_full_range", by_library(np.array([-(2**15), 2**15 - 1, 5], ">i2"), step(6, 2, 0))
    yield "scale_fixed_bits", by_library(counts("u2"), step(6, 2, 3))
    yield "scale_every_bit", by_library(counts("u2"), step(6, 2, 16))
    for name, dtype in ("f4", "f4"), ("f8be", ">f8"):
        values = RANDOM.normal(0, 50, 500).astype(dtype)
        values[::7] = -999
        yield f"scale_{name}", by_library(values, step(6, 0, 3), deflate, fill=-999)


def pack_lz4(data):
    room = ctypes.create_string_buffer(2 * len(data) + 64)
    size = LZ4.LZ4_compress_default(data, room, len(data), len(room))
    return room[:size]


def pack_zstd(data):
    room = ctypes.create_string_buffer(2 * len(data) + 64)
    return room[: ZSTD.ZSTD_compress(room, SIZE(len(room)), data, SIZE(len(data)), 3)]


def pack_blosc(values, shuffle, compressor):
    room = ctypes.create_string_buffer(values.nbytes + 16)
    return room[: BLOSC.blosc_compress_ctx(5, shuffle, SIZE(values.itemsize), SIZE(values.nbytes), values.tobytes(), room,
                                           SIZE(len(room)), compressor.encode(), SIZE(0), 1)]


def framed(size, block_size, blocks):
    return struct.pack(">QI", size, block_size) + b"".join(struct.pack(">I", len(block)) + block for block in blocks)


def bitshuffled(values, block, pack):
    rows = values.view("u1").reshape(len(values), -1)
    whole = len(values) // 8 * 8
    blocks = [np.packbits(np.unpackbits(rows[at : min(at + block, whole)], 1, bitorder="little").T, 1, "little").tobytes()
              for at in range(0, whole, block)]
    body = framed(values.nbytes, block * values.itemsize, map(pack, blocks)) if pack else b"".join(blocks)
    return body + rows[whole:].tobytes()


def plugin_cases():
    values = counts("u4")
    plain = values.tobytes()
    yield "bzip2", ([(307, [9])], bz2.compress(plain), plain)
    yield "zstd", ([(32015, [3])], pack_zstd(plain), plain)
    yield "lz4", ([(32004, [0])], framed(len(plain), len(plain), [pack_lz4(plain)]), plain)
    blocks = [pack_lz4(plain[:1500]), plain[1500:3000], pack_lz4(plain[3000:])]
    yield "lz4_blocks", ([(32004, [1500])], framed(len(plain), 1500, blocks), plain)
    yield "deflate_then_more", ([(1, [4])], zlib.compress(plain) + b"more", plain)
    for shuffle, code, compressor in (0, 0, "blosclz"), (1, 1, "lz4"), (1, 4, "zlib"), (2, 5, "zstd"):
        parameters = [2, 2, 4, len(plain), 5, shuffle, code]
        yield f"blosc_{compressor}", ([(32001, parameters)], pack_blosc(values, shuffle, compressor), plain)
    for dtype, given, block in ("u1", 64, 64), ("u2", 0, 4096), ("S3", 0, 2728), ("f8", 200, 200):
        values = counts(dtype, 4301 if given == 0 else 1003)
        for name, code, pack in ("plain", 0, None), ("lz4", 2, pack_lz4), ("zstd", 3, pack_zstd):
            filters = [(32008, [0, 5, values.itemsize, given, code])]
            yield f"bitshuffle_{name}_{values.itemsize}", (filters, bitshuffled(values, block, pack), values.tobytes())


def main(*folders):
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    for name, (filters, packed, plain) in (*library_cases(), *plugin_cases()):
        head = len(plain).to_bytes(3, "little") + bytes([0, len(filters)])
        head += b"".join(struct.pack(f"<HB{len(values)}I", number, len(values), *values) for number, values in filters)
        for folder, content in zip(folders, (head + packed, plain)):
            (folder / name).write_bytes(content)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
