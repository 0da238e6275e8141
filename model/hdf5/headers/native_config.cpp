#include "model/hdf5/headers/native_config.h"

#include <cmath>
#include <cstring>

namespace h5loupe::hdf5
{
namespace
{

/// Calls `pair` with each numeric member of libhdf5's struct and ours.
template <typename Native, typename Ours, typename Pair>
void pairMembers(Native& native, Ours& ours, Pair pair)
{
    pair(native.version, ours.version);
    pair(native.rpt_fcn_enabled, ours.reportsResizes);
    pair(native.open_trace_file, ours.opensTraceFile);
    pair(native.close_trace_file, ours.closesTraceFile);
    pair(native.evictions_enabled, ours.evictionsEnabled);
    pair(native.set_initial_size, ours.setsInitialSize);
    pair(native.initial_size, ours.initialSize);
    pair(native.min_clean_fraction, ours.minCleanFraction);
    pair(native.max_size, ours.maxSize);
    pair(native.min_size, ours.minSize);
    pair(native.epoch_length, ours.epochLength);
    pair(native.incr_mode, ours.increaseMode);
    pair(native.lower_hr_threshold, ours.lowerThreshold);
    pair(native.increment, ours.increment);
    pair(native.apply_max_increment, ours.appliesMaxIncrement);
    pair(native.max_increment, ours.maxIncrement);
    pair(native.flash_incr_mode, ours.flashMode);
    pair(native.flash_multiple, ours.flashMultiple);
    pair(native.flash_threshold, ours.flashThreshold);
    pair(native.decr_mode, ours.decreaseMode);
    pair(native.upper_hr_threshold, ours.upperThreshold);
    pair(native.decrement, ours.decrement);
    pair(native.apply_max_decrement, ours.appliesMaxDecrement);
    pair(native.max_decrement, ours.maxDecrement);
    pair(native.epochs_before_eviction, ours.epochsBeforeEviction);
    pair(native.apply_empty_reserve, ours.appliesEmptyReserve);
    pair(native.empty_reserve, ours.emptyReserve);
    pair(native.dirty_bytes_threshold, ours.dirtyBytesThreshold);
    pair(native.metadata_write_strategy, ours.writeStrategy);
}

} // namespace

H5AC_cache_config_t toNative(const cache::Config& config)
{
    H5AC_cache_config_t native{};
    pairMembers(native, config, []<typename To, typename From>(To& to, const From& from) {
        // A mode out of range is no value of the C enum, but libhdf5 must get to see it.
        if constexpr (std::is_enum_v<To>)
            std::memcpy(&to, &from, sizeof to);
        else
            to = static_cast<To>(from);
    });
    config.traceFileName.copy(native.trace_file_name, H5AC__MAX_TRACE_FILE_NAME_LEN);
    return native;
}

cache::Config fromNative(const H5AC_cache_config_t& native)
{
    cache::Config config{.traceFileName = native.trace_file_name};
    pairMembers(native, config, []<typename From, typename To>(const From& from, To& to) {
        to = static_cast<To>(from);
        if constexpr (std::is_same_v<To, double>)
            to = std::abs(to) < 1e6 && to == static_cast<float>(to) ? std::round(to * 1e6) / 1e6 : to;
    });
    return config;
}

} // namespace h5loupe::hdf5
