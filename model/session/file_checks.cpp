#include "model/session/file_checks.h"

#include "model/base/enum_table.h"
#include "model/base/text.h"
#include "model/diagnosis/headline.h"

namespace h5loupe::session
{
namespace
{

constexpr int shortestInboxPause = 250;

std::string headlineOn(const batch::Verdict& verdict)
{
    if (verdict.findings.empty() || !isAnyOf(verdict.state, batch::FileState::Damaged, batch::FileState::Warning))
        return noteOn(verdict);
    const diagnosis::Finding& worst = verdict.findings.front();
    const std::uint64_t others = countCauses(verdict.findings, diagnosis::Severity::Error) +
                                 countCauses(verdict.findings, diagnosis::Severity::Warning) - 1;
    return headlineOf(worst) + (worst.object.path ? ", in " + printable(*worst.object.path) : "") +
           (others > 0 ? ", and " + countOf(others, "more finding") : "");
}

CheckedFile checkedFileOf(const batch::Verdict& verdict)
{
    using diagnosis::Severity;
    const auto count = [&](Severity severity) { return countCauses(verdict.findings, severity); };
    return {verdict.file,
            verdict.state,
            verdict.data.has_value(),
            verdict.bytes,
            count(Severity::Error),
            count(Severity::Warning),
            count(Severity::Advice),
            noteOn(verdict),
            headlineOn(verdict)};
}

} // namespace

FileChecks::FileChecks(QObject* parent) : QObject(parent)
{
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (takeVerdicts())
            emit changed();
        // A longer table takes longer to sort again.
        m_timer.setInterval(shortestInboxPause + static_cast<int>(m_files.size() / 100));
    });
}

void FileChecks::start(const std::filesystem::path& path, const batch::CheckOptions& options)
{
    m_inbox = std::make_shared<Inbox>();
    m_files.clear();
    m_tally = {};
    m_wasStopped = false;
    m_job.start(
        [name = std::optional(path), options, inbox = m_inbox](const std::stop_token& stop) mutable {
            const auto deliver = [&](const batch::Verdict& verdict) {
                auto file = std::make_shared<const CheckedFile>(checkedFileOf(verdict));
                const std::scoped_lock lock(inbox->mutex);
                inbox->files.push_back(std::move(file));
            };
            return batch::checkMany([&] { return std::exchange(name, std::nullopt); }, options, deliver, stop);
        },
        [this](const batch::Tally& tally) {
            m_timer.stop();
            takeVerdicts();
            m_tally = tally;
            emit changed();
        });
    m_timer.start(shortestInboxPause);
    emit changed();
}

void FileChecks::stop()
{
    if (!isRunning())
        return;
    m_job.cancel();
    m_timer.stop();
    m_wasStopped = true;
    takeVerdicts();
    emit changed();
}

bool FileChecks::takeVerdicts()
{
    const std::scoped_lock lock(m_inbox->mutex);
    for (const auto& file : m_inbox->files) {
        m_tally.add(file->state);
        m_files.push_back(file);
    }
    return !std::exchange(m_inbox->files, {}).empty();
}

} // namespace h5loupe::session
