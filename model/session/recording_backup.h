#pragma once

#include "model/base/result.h"

#include <QLockFile>

#include <memory>
#include <mutex>
#include <stop_token>

namespace h5loupe::session
{

/// A file that holds a watch which the user has not saved. It outlasts the window only if that is cut short, and a
/// lock tells such a file from one that another window is still keeping.
class RecordingBackup
{
public:
    /// A new one, with no file yet.
    static Result<std::unique_ptr<RecordingBackup>> create();

    /// The oldest that a window left behind; null if there is none.
    static std::unique_ptr<RecordingBackup> claimAbandoned();

    const QString& path() const { return m_path; }
    /// Safe from any thread. One that was stopped never lands after a later write, or after discard().
    Result<void> write(std::string_view content, const std::stop_token& stop = {}) const;

    /// Only this removes the file.
    void discard() const;

private:
    explicit RecordingBackup(const QString& path);
    static std::unique_ptr<RecordingBackup> claim(const QString& path);

    QString m_path;
    QLockFile m_lock;
    mutable std::mutex m_writing;
};

} // namespace h5loupe::session
