#include "model/session/monitor.h"

namespace h5loupe::session
{

using namespace std::chrono_literals;

Monitor::Monitor(std::string path, monitor::Source source, QObject* parent)
    : QObject(parent), m_recording(monitor::Recording::begin(source, std::move(path), {}))
{
    m_relaunch.setSingleShot(true);
    connect(&m_relaunch, &QTimer::timeout, this, &Monitor::launchWorker);
}

bool Monitor::hasUnsavedResults() const
{
    const Mark now = mark();
    return !m_recording.isDemo() && (now.events > m_saved.events || now.duration - m_saved.duration >= 1min);
}

void Monitor::start()
{
    if (std::exchange(m_isRunning, true))
        return;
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
    m_relaunch.stop();
    m_worker.cancel();
    emit changed();
}

void Monitor::reset()
{
    m_recording = monitor::Recording::begin(m_recording.source, m_recording.path, m_recording.settings);
    m_origin.reset();
    m_saved = {};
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
