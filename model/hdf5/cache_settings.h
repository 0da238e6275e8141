#pragma once

#include "model/cache/measurement.h"
#include "model/hdf5/handle.h"
#include "model/hdf5/headers/native_config.h"
#include "model/system/input_file.h"

namespace h5loupe::hdf5
{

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
