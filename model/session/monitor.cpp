#include "model/session/monitor.h"

#include "model/monitor/recording_file.h"
#include "model/session/display.h"

namespace h5loupe::session
{

using namespace std::chrono_literals;

namespace
{

/// Half, as a quiet watch is not backed up until it has run for a whole period.
constexpr std::chrono::seconds backupPeriod = monitor::longestUnsavedTime / 2;

} // namespace

Monitor::Monitor(std::string path, monitor::Source source, QObject* parent)
    : QObject(parent), m_recording(monitor::Recording::begin(source, std::move(path), {}))
{
    m_relaunch.setSingleShot(true);
    connect(&m_relaunch, &QTimer::timeout, this, &Monitor::launchWorker);
    m_backupTimer.setInterval(backupPeriod);
    connect(&m_backupTimer, &QTimer::timeout, this, &Monitor::backUpInBackground);
}

Monitor::~Monitor()
{
    discardBackup();
}

void Monitor::setSaved(Mark mark)
{
    m_saved = mark;
    if (!isUnsavedFor(backupPeriod))
        discardBackup();
}

bool Monitor::hasUnsavedResults() const
{
    return isUnsavedFor(1min);
}

/// A retry cannot be had again, however short the watch.
bool Monitor::isUnsavedFor(monitor::Seconds time) const
{
    const Mark now = mark();
    return !m_recording.isDemo() && (now.events > m_saved.events || now.duration - m_saved.duration >= time);
}

void Monitor::backUpNow()
{
    m_backingUp.cancel();
    if (prepareBackup())
        noteBackup(m_backup->write(toFileContent(m_recording)));
}

void Monitor::backUpInBackground()
{
    if (!prepareBackup())
        return;
    m_backingUp.start([backup = m_backup, recording = m_recording](
                          const std::stop_token& stop) { return backup->write(toFileContent(recording), stop); },
                      [this](const Result<void>& written) { noteBackup(written); });
}

bool Monitor::prepareBackup()
{
    if (!isUnsavedFor(backupPeriod))
        return false;
    if (m_backup == nullptr)
        noteBackup(RecordingBackup::create().map([this](auto created) { m_backup = std::move(created); }));
    return m_backup != nullptr;
}

void Monitor::noteBackup(const Result<void>& written)
{
    const QString problem = written ? QString() : nameText(written.error().message);
    if (std::exchange(m_backupProblem, problem) != problem)
        emit changed();
}

void Monitor::discardBackup()
{
    m_backingUp.cancel();
    m_backupProblem.clear();
    if (const auto backup = std::exchange(m_backup, nullptr))
        backup->discard();
}

void Monitor::start()
{
    if (std::exchange(m_isRunning, true))
        return;
    m_backupTimer.start();
    if (!hasBegun()) {
        reset();
        return;
    }
    launchWorker();
    emit changed();
}

void Monitor::pause()
{
    m_isRunning = false;
    m_backupTimer.stop();
    backUpInBackground();
    m_relaunch.stop();
    m_worker.cancel();
    emit changed();
}

void Monitor::reset()
{
    m_recording = monitor::Recording::begin(m_recording.source, m_recording.path, m_recording.settings);
    m_origin.reset();
    m_saved = {};
    discardBackup();
    if (m_isRunning) {
        m_origin = monitor::Clock::now();
        launchWorker();
    }
    emit changed();
}

void Monitor::setSettings(const monitor::WatchSettings& settings)
{
    if (std::exchange(m_recording.settings, settings) == settings)
        return;
    if (!hasBegun()) {
        reset();
        return;
    }
    if (m_isRunning)
        launchWorker();
    emit changed();
}

void Monitor::launchWorker()
{
    m_relaunch.stop();
    m_worker.cancel();
    const protocol::WatchRequest request{m_recording.path, m_recording.settings, *m_origin, std::nullopt, 250ms};
    const auto relaunch = [this](const Result<protocol::WatchEnd>& result) {
        // A watch with no end returns only to hand over to a new process.
        if (!result)
            m_recording.noteInterruption(monitor::Clock::now() - *m_origin, result.error().message);
        m_relaunch.start(result ? 0s : 1s);
        emit changed();
    };
    const auto takeSample = [this](const protocol::WatchSample& news) {
        m_recording.add(news.sample);
        emit changed();
    };
    m_worker.call(request, {tr("watching the file"), relaunch, takeSample, request.patience()});
}

} // namespace h5loupe::session
