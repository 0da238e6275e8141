#pragma once

#include "model/hdf5/cold_reader.h"
#include "model/monitor/object_rota.h"
#include "model/protocol/messages.h"

#include <map>

namespace h5loupe::hdf5
{

/// Polls a file and sends samples. Whatever happens to the file becomes a status, and the polls go on.
class Watcher
{
public:
    Watcher(protocol::WatchRequest request, std::function<void(const monitor::Sample&)> send);

    enum class Ending { TimeIsUp, NeedsNewProcess };

    /// Returns after a last poll at the request's `until`, if it has one. libhdf5 leaks when loads fail, so after many
    /// of those, or an hour, it asks to be carried on by a new process.
    Ending run();

private:
    monitor::Seconds now() const { return monitor::Clock::now() - m_request.origin; }
    bool choosesDatasets() const { return m_request.settings.datasets.empty(); }

    void poll();
    void noteStamp(const system::FileStamp& stamp);
    void noteDeletion();
    /// Opens the file with our own reader; false, with the status set, if it is no HDF5 file.
    bool examineFile();
    monitor::Status explainRefusal(const Error& error) const;
    void readObjects();
    void readWatched(monitor::DatasetState& dataset);
    void readOther(const std::string& path);
    std::optional<std::vector<std::uint64_t>> storedShapeOf(const std::string& path) const;

    /// Sends a sample if a poll drags on. False when the time is up.
    bool keepGoing();
    void setStatus(const monitor::Status& status);
    void sendSample();

    protocol::WatchRequest m_request;
    std::function<void(const monitor::Sample&)> m_send;
    ColdReader m_reader;
    monitor::ObjectRota m_rota;

    std::optional<system::FileStamp> m_stamp;
    /// Held open between polls, so that a new file cannot be given the same inode.
    std::shared_ptr<const format::File> m_file;
    std::map<std::string, monitor::DatasetState> m_watched;
    std::map<std::string, monitor::DatasetState> m_changed;

    monitor::Sample m_sample;
    monitor::Seconds m_pollStart{};
    std::uint64_t m_failedLoads = 0;
    /// The sample holds news that a later poll might overwrite.
    bool m_isUrgent = true;
};

} // namespace h5loupe::hdf5
