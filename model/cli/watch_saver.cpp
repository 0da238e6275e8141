#include "model/cli/watch_saver.h"

#include "model/cli/output.h"
#include "model/monitor/recording_file.h"

#include <algorithm>

namespace h5loupe::cli
{

WatchSaver::WatchSaver(std::optional<output::OutputFile> file, const monitor::Recording& recording)
    : m_file(std::move(file)), m_recording(recording)
{
}

void WatchSaver::saveIfDue(monitor::Seconds now)
{
    if (now < m_due)
        return;
    // Sooner at first, so that a short watch keeps half of what it saw.
    m_due = now + std::min<monitor::Seconds>(now, monitor::longestUnsavedTime);
    const Result<void> saved = save();
    if (!saved && !m_isFailing)
        printNote(saved.error().message + " The watch goes on, and will try again.");
    m_isFailing = !saved;
}

Result<void> WatchSaver::save()
{
    return m_file ? m_file->save(toFileContent(m_recording)) : Result<void>();
}

} // namespace h5loupe::cli
