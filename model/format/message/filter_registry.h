#pragma once

#include <cstdint>
#include <string_view>

namespace h5loupe::format
{

/// The easiest place to get a filter.
enum class FilterSource : std::uint8_t { Library, H5py, Hdf5Plugin, PyTables, HdfGroup, Nanopore, Author };

/// A filter of libhdf5, or one whose number The HDF Group has registered. filter::canUnpack() says which we read.
struct RegisteredFilter {
    std::uint16_t id = 0;
    std::string_view name;
    FilterSource source = FilterSource::Author;
    /// With some or all of its settings, what is read differs from what was written.
    bool canBeLossy = false;
    /// Shown in place of the writer's own name for it, which may be a whole sentence.
    std::string_view shortName;

    bool isInStockLibrary() const { return source == FilterSource::Library; }
};

/// Null for a private or unknown number.
const RegisteredFilter* findRegisteredFilter(std::uint16_t id);

/// A sentence for a user whose program cannot read the filter.
std::string_view howToGet(FilterSource source);

} // namespace h5loupe::format
