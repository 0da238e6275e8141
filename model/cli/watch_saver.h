#pragma once

#include "model/monitor/recording.h"
#include "model/output/output_file.h"

namespace h5loupe::cli
{

/// Keeps the file of `watch --record` close behind the watch, so that even SIGKILL loses little.
class WatchSaver
{
public:
    /// Without a file it does nothing.
    WatchSaver(std::optional<output::OutputFile> file, const monitor::Recording& recording);

    /// Call often. A failure is said once on standard error, and the watch goes on: the disk may have room later.
    void saveIfDue(monitor::Seconds now);

    Result<void> save();

private:
    std::optional<output::OutputFile> m_file;
    const monitor::Recording& m_recording;
    monitor::Seconds m_due{1};
    bool m_isFailing = false;
};

} // namespace h5loupe::cli
