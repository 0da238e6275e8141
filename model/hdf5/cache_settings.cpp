#include "model/hdf5/cache_settings.h"

#include "model/base/text.h"
#include "model/cache/rules.h"
#include "model/cache/trace_guard.h"
#include "model/hdf5/user_file.h"

namespace h5loupe::hdf5
{
namespace
{

void refuseBrokenRules(const cache::Config& config)
{
    if (const auto broken = cache::brokenRules(config); !broken.empty())
        throw Failure(cache::joined(broken));
}

/// The only way by which a trace file's name reaches libhdf5.
void setCache(const FileHandle& file, const cache::Config& config)
{
    if (config.opensTraceFile) {
        if (const auto claimed = cache::claimTraceName(config.traceFileName); !claimed)
            throw Failure(claimed.error().message);
    }
    H5AC_cache_config_t native = toNative(config);
    check(H5Fset_mdc_config(file.id(), &native), "apply the cache settings");
}

void setChunkCache(const PropertyList& access, const cache::Config& config)
{
    std::size_t slots = 0;
    std::size_t bytes = 0;
    double preemption = 0;
    check(H5Pget_cache(access.id(), nullptr, &slots, &bytes, &preemption), "report the chunk cache");
    check(H5Pset_cache(access.id(), 0, config.chunkCacheSlots.value_or(slots), config.chunkCacheBytes.value_or(bytes),
                       config.chunkCachePreemption.value_or(preemption)),
          "take the chunk cache settings");
}

FileHandle openWithPageBuffer(const std::filesystem::path& path, const PropertyList& access, std::uint64_t bytes)
{
    const PropertyList paged(H5Pcopy(access.id()), "copy a file access list");
    check(H5Pset_page_buffer_size(paged.id(), bytes, 0, 0), "take the page buffer's size");
    // HDF5 1.10 refuses a page buffer for a file without pages; later versions ignore it.
    const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDONLY, paged.id());
    return file >= 0 ? FileHandle(file, {}) : openUserFile(path, access);
}

/// Applying settings resets the hit rate, and a lower limit evicts nothing until the cache is next used.
void listRootGroup(const FileHandle& file)
{
    int linksLeft = 1000;
    const auto count = [](hid_t, const char*, const H5L_info_t*, void* left) -> herr_t {
        return --*static_cast<int*>(left) > 0 ? 0 : 1;
    };
    // A damaged root group is no reason to withhold what was read back.
    H5Literate(file.id(), H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, count, &linksLeft);
}

} // namespace

cache::CacheState cacheStateOf(const FileHandle& file)
{
    std::size_t limit = 0;
    std::size_t contents = 0;
    int entries = 0;
    double hitRate = 0;
    check(H5Fget_mdc_size(file.id(), &limit, nullptr, &contents, &entries), "report the cache's size");
    check(H5Fget_mdc_hit_rate(file.id(), &hitRate), "report the cache's hit rate");
    return {limit, contents, static_cast<std::uint64_t>(entries), hitRate};
}

FileHandle openWithCache(const std::filesystem::path& path, cache::Config config)
{
    refuseBrokenRules(config);
    // A fresh handle has no trace to close, and libhdf5 would fail over that.
    config.closesTraceFile = false;
    // A trace starts only once the file is open, so a refused file leaves none behind.
    cache::Config untraced = config;
    untraced.opensTraceFile = false;
    untraced.traceFileName.clear();
    H5AC_cache_config_t native = toNative(untraced);
    const PropertyList access = readerAccess();
    check(H5Pset_mdc_config(access.id(), &native), "take the cache settings");
    setChunkCache(access, config);
    FileHandle file =
        config.pageBufferBytes ? openWithPageBuffer(path, access, *config.pageBufferBytes) : openUserFile(path, access);
    if (config.opensTraceFile)
        setCache(file, config);
    return file;
}

cache::ReadBack CacheHandle::apply(const std::filesystem::path& path, cache::Config config)
{
    refuseBrokenRules(config);
    if (const auto stamp = system::stampOf(path); !m_file.isOpen() || stamp != m_stamp) {
        // A second open would share the first one's cache.
        m_file = {};
        m_trace.clear();
        m_file = openUserFile(path);
        m_stamp = stamp;
    }
    config.closesTraceFile = config.closesTraceFile && !m_trace.empty();
    if (config.opensTraceFile && !m_trace.empty() && !config.closesTraceFile) {
        if (config.traceFileName != m_trace)
            throw Failure("A trace is already going to " + printable(m_trace) + ". Set close_trace_file to end it.");
        config.opensTraceFile = false;
    }
    if (!config.opensTraceFile)
        config.traceFileName.clear();
    setCache(m_file, config);
    if (config.opensTraceFile || config.closesTraceFile)
        m_trace = config.traceFileName;

    listRootGroup(m_file);
    H5AC_cache_config_t native{};
    native.version = H5AC__CURR_CACHE_CONFIG_VERSION;
    check(H5Fget_mdc_config(m_file.id(), &native), "read the cache settings back");
    return {fromNative(native), cacheStateOf(m_file)};
}

} // namespace h5loupe::hdf5
