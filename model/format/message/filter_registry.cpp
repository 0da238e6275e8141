#include "model/format/message/filter_registry.h"

#include <algorithm>
#include <array>

namespace h5loupe::format
{

const RegisteredFilter* findRegisteredFilter(std::uint16_t id)
{
    using enum FilterSource;
    constexpr bool lossy = true;
    constexpr bool exact = false;
    static constexpr auto registry = std::to_array<RegisteredFilter>({
        {1, "deflate", Library, exact, "deflate"},
        {2, "shuffle", Library, exact, "shuffle"},
        {3, "Fletcher-32", Library, exact, "fletcher32"},
        {4, "szip", Library, exact, "szip"},
        {5, "n-bit", Library, exact, "n-bit"},
        {6, "scale-offset", Library, lossy, "scale-offset"},
        {257, "hzip", Author, exact},
        {258, "fpzip", Author, lossy},
        {305, "LZO", PyTables, exact},
        {307, "bzip2", Hdf5Plugin, exact, "bzip2"},
        {32000, "LZF", H5py, exact, "lzf"},
        {32001, "Blosc", Hdf5Plugin, exact, "blosc"},
        {32002, "MAFISC", Author, exact},
        {32003, "Snappy", Author, exact},
        {32004, "LZ4", Hdf5Plugin, exact, "lz4"},
        {32005, "APAX", Author, lossy},
        {32006, "CBF", Author, exact},
        {32007, "JPEG-XR", Author, lossy},
        {32008, "bitshuffle", Hdf5Plugin, exact, "bitshuffle"},
        {32009, "SPDP", Author, exact},
        {32010, "LPC-Rice", Author, exact},
        {32011, "CCSDS-123", Author, exact},
        {32012, "JPEG-LS", Author, lossy},
        {32013, "zfp", Hdf5Plugin, lossy, "zfp"},
        {32014, "fpzip", Author, lossy},
        {32015, "Zstandard", Hdf5Plugin, exact, "zstd"},
        {32016, "B³D", Author, lossy},
        {32017, "SZ", Hdf5Plugin, lossy},
        {32018, "FCIDECOMP", Hdf5Plugin, exact},
        {32019, "JPEG", HdfGroup, lossy},
        {32020, "VBZ", Nanopore, exact},
        {32021, "FAPEC", Author, lossy},
        {32022, "BitGroom", HdfGroup, lossy},
        {32023, "Granular BitRound", HdfGroup, lossy},
        {32024, "SZ3", Hdf5Plugin, lossy},
        {32025, "Delta-Rice", Author, exact},
        {32026, "Blosc2", Hdf5Plugin, lossy},
        {32027, "FLAC", Author, exact},
        {32028, "SPERR", Hdf5Plugin, lossy},
        {32029, "TERSE/PROLIX", Author, exact},
        {32030, "FFMPEG", Author, lossy},
    });
    const auto found = std::ranges::find(registry, id, &RegisteredFilter::id);
    return found == registry.end() ? nullptr : &*found;
}

std::string_view howToGet(FilterSource source)
{
    switch (source) {
    case FilterSource::Library:
        return "It is part of libhdf5.";
    case FilterSource::H5py:
        return "h5py has it built in. Other programs need its plugin in a folder that HDF5_PLUGIN_PATH names.";
    case FilterSource::Hdf5Plugin:
        return "In Python, install the package hdf5plugin and import it before reading. For other programs, set "
               "HDF5_PLUGIN_PATH to that package's folder of plugins.";
    case FilterSource::PyTables:
        return "Read the file with PyTables, which has it built in.";
    case FilterSource::HdfGroup:
        return "Install The HDF Group's hdf5_plugins, and set HDF5_PLUGIN_PATH to their folder.";
    case FilterSource::Nanopore:
        return "Install Oxford Nanopore's vbz_compression plugin, and set HDF5_PLUGIN_PATH to its folder.";
    case FilterSource::Author:
        break;
    }
    return "Get its plugin from its author or from whoever wrote the file, and set HDF5_PLUGIN_PATH to its folder.";
}

} // namespace h5loupe::format
