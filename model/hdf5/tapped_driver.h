#pragma once

#include "model/hdf5/handle.h"

#include <filesystem>
#include <functional>
#include <span>

namespace h5loupe::hdf5
{

struct TappedRead {
    H5FD_mem_t type;
    std::uint64_t offset;
    /// The size of the user block, once libhdf5 has found the superblock.
    std::uint64_t base;
    std::span<std::uint8_t> bytes;
};

/// A read-only file driver that shows each read to a listener before libhdf5 sees it. It has no way to lock or to
/// write, and opens only the one file, so no external link or virtual source is followed.
class TappedDriver
{
public:
    TappedDriver(std::filesystem::path path, unsigned attempts, std::function<void(const TappedRead&)> listener);
    TappedDriver(const TappedDriver&) = delete;
    TappedDriver& operator=(const TappedDriver&) = delete;

    const std::filesystem::path& path() const { return m_path; }
    const PropertyList& access() const { return m_access; }
    void show(const TappedRead& read) const { m_listener(read); }

private:
    std::filesystem::path m_path;
    std::function<void(const TappedRead&)> m_listener;
    PropertyList m_access;
};

} // namespace h5loupe::hdf5
