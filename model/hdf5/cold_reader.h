#pragma once

#include "model/base/result.h"
#include "model/hdf5/tapped_driver.h"
#include "model/monitor/read_tracker.h"

namespace h5loupe::hdf5
{

struct ObjectReading {
    /// Nothing unless it is a dataset that holds its own values.
    std::optional<std::vector<std::uint64_t>> shape;
    std::uint64_t rows = 0;
    bool isExtensible = false;
    bool isVirtual = false;
};

/// Reads a file through libhdf5 as a SWMR reader, and keeps both accounts of the retries: the library's and ours.
/// H5Drefresh would reload only a dataset's own blocks, so each poll opens the file anew, with an empty cache.
class ColdReader
{
public:
    /// May alter bytes on their way to libhdf5, which lets a test spoil an exact number of reads.
    using Spoiler = std::function<void(const TappedRead&)>;

    ColdReader(const std::filesystem::path& path, unsigned attempts, monitor::Clock::time_point origin,
               Spoiler spoiler = {});

    Result<void> open();
    void close();

    /// Reads the link indexes and headers on the way to an object, and the index path to a dataset's last chunk.
    /// `roams` adds one more chunk, another each time.
    Result<ObjectReading> read(const std::string& path, bool roams);

    /// Moves what was counted since the last call into the sample.
    void drainInto(monitor::Sample& sample);

private:
    monitor::Seconds now() const { return monitor::Clock::now() - m_origin; }
    void noteRead(const TappedRead& read);
    /// Ends a call to libhdf5, before any other clears its error stack. Gives the reason if it failed.
    std::optional<Error> settle(std::int64_t status);

    Result<ObjectHandle> openObject(const std::string& path);
    Result<bool> hasLink(hid_t group, const std::string& groupPath, const std::string& name);
    Result<ObjectReading> readDataset(hid_t dataset, const std::string& path, bool roams);
    void collectReported();

    monitor::Clock::time_point m_origin;
    Spoiler m_spoiler;
    monitor::ReadTracker m_tracker;
    TappedDriver m_driver;
    FileHandle m_file;
    bool m_couldNotLoad = false;
    double m_roamingShare = 0;

    /// The open handle's counters when they were last collected, and what all handles added since the last sample.
    monitor::Histogram m_collected;
    monitor::Histogram m_reported;
};

} // namespace h5loupe::hdf5
