#pragma once

#include "model/cache/measurement.h"
#include "model/hdf5/handle.h"
#include "model/system/input_file.h"

namespace h5loupe::hdf5
{

H5AC_cache_config_t toNative(const cache::Config& config);

/// HDF5 1.10 keeps its defaults in single precision; such numbers are rounded to six places.
cache::Config fromNative(const H5AC_cache_config_t& native);

cache::CacheState cacheStateOf(const FileHandle& file);

/// Opens the file with the settings. Throws if they break a rule or name an existing file for the trace.
FileHandle openWithCache(const std::filesystem::path& path, cache::Config config);

/// The open handle that the settings dialog acts on.
class CacheHandle
{
public:
    /// Opens the file if it is another or has changed. Throws as openWithCache does.
    cache::ReadBack apply(const std::filesystem::path& path, cache::Config config);

private:
    FileHandle m_file;
    std::optional<system::FileStamp> m_stamp;
    /// The name of the running trace, or empty.
    std::string m_trace;
};

} // namespace h5loupe::hdf5
