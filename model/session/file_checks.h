#pragma once

#include "model/batch/check_many.h"
#include "model/session/job.h"

#include <QObject>
#include <QTimer>

#include <mutex>

namespace h5loupe::session
{

/// What a table shows of a verdict.
struct CheckedFile {
    std::filesystem::path file;
    batch::FileState state = batch::FileState::Unreadable;
    bool wereValuesRead = false;
    std::optional<std::uint64_t> bytes;
    std::uint64_t errors = 0;
    std::uint64_t warnings = 0;
    std::uint64_t advice = 0;
    /// Both printable. The note is the command line's, with the finding's code; the headline is a few plain words.
    std::string note;
    std::string headline;
};

using CheckedFiles = std::vector<std::shared_ptr<const CheckedFile>>;

/// Checks a folder, or a file and its set, in the background. Verdicts arrive a few times a second.
class FileChecks : public QObject
{
    Q_OBJECT

public:
    explicit FileChecks(QObject* parent = nullptr);

    void start(const std::filesystem::path& path, const batch::CheckOptions& options);
    void stop();
    bool isRunning() const { return m_job.isRunning(); }
    bool wasStopped() const { return m_wasStopped; }

    const CheckedFiles& files() const { return m_files; }
    const batch::Tally& tally() const { return m_tally; }

signals:
    void changed();

private:
    struct Inbox {
        std::mutex mutex;
        CheckedFiles files;
    };

    /// Returns whether there were any.
    bool takeVerdicts();

    std::shared_ptr<Inbox> m_inbox;
    CheckedFiles m_files;
    batch::Tally m_tally;
    bool m_wasStopped = false;
    QTimer m_timer;
    Job m_job;
};

} // namespace h5loupe::session
