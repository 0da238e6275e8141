#include "model/session/document.h"

#include "model/remote/open_named.h"
#include "model/session/display.h"
#include "model/session/preferences.h"

#include <QFileInfo>

namespace h5loupe::session
{

Document::Document(FilePointer file, QObject* parent)
    : QObject(parent), m_file(std::move(file)), m_lastState(m_file->stamp())
{
    if (m_file->isRemote()) {
        // A scan fetches all metadata, which may be far more than the user wants to see.
        m_scanState = ScanState::NotAskedFor;
        m_traffic = m_file->source()->remote()->traffic();
        connect(&m_diskTimer, &QTimer::timeout, this, &Document::checkServer);
        m_diskTimer.start(std::chrono::milliseconds(100));
        return;
    }
    // Network file systems send no change notifications, so the file is polled.
    connect(&m_diskTimer, &QTimer::timeout, this, &Document::checkDisk);
    m_diskTimer.start(std::chrono::seconds(1));
    startScan();
}

QString Document::path() const
{
    return fromPath(m_file->path());
}

QString Document::absolutePath() const
{
    return m_file->isRemote() ? path() : QFileInfo(path()).absoluteFilePath();
}

QString Document::name() const
{
    return nameText(m_file->path().filename().string());
}

void Document::startScan()
{
    m_scanState = ScanState::Running;
    m_progress = {};
    m_isScanStale = false;
    m_scanClock.start();
    const auto showProgress = [this](const scan::ScanProgress& progress) {
        m_progress = progress;
        emit scanProgressed();
    };
    m_scanJob.start(
        [file = m_file, showProgress](const std::stop_token& stop) {
            return digested(diagnosis::checkFile(*file, stop, [&](const scan::ScanProgress& progress) {
                Job::post(stop, [showProgress, progress] { showProgress(progress); });
            }));
        },
        [this](const DigestedScan& result) {
            // Following a growing file takes at most a quarter of the time.
            m_nextScanMilliseconds = 4 * m_scanClock.elapsed();
            takeScan(result);
        });
    emit scanProgressed();
}

Document::DigestedScan Document::digested(std::optional<diagnosis::CheckedScan> scan)
{
    if (!scan)
        return {};
    DigestPointer digest = shareLarge(digestOf(*scan));
    return {shareLarge(std::move(*scan)), std::move(digest)};
}

void Document::takeScan(const DigestedScan& result)
{
    std::tie(m_scan, m_digest) = result;
    m_scanState = ScanState::Done;
    emit scanChanged();
    emit scanProgressed();
}

void Document::setFinds(const FindsPointer& finds)
{
    m_finds = finds;
    emit findsChanged();
}

void Document::verifyData()
{
    m_dataProgress = {};
    const auto showProgress = [this](const verify::DataProgress& progress) {
        m_dataProgress = progress;
        emit verifyingProgressed();
    };
    m_verifyJob.start(
        [file = m_file, showProgress](const std::stop_token& stop) {
            return digested(diagnosis::checkFileAndData(*file, stop, {}, [&](const verify::DataProgress& progress) {
                Job::post(stop, [showProgress, progress] { showProgress(progress); });
            }));
        },
        [this, file = m_file](const DigestedScan& result) {
            m_scanJob.cancel();
            m_isScanStale = file != m_file;
            takeScan(result);
            emit verifyingProgressed();
        });
    emit verifyingProgressed();
}

void Document::cancelVerifying()
{
    m_verifyJob.cancel();
    emit verifyingProgressed();
}

void Document::cancelScan()
{
    if (m_scanState != ScanState::Running)
        return;
    m_scanJob.cancel();
    m_scanState = ScanState::Cancelled;
    emit scanProgressed();
}

QString Document::whyNoScan() const
{
    if (m_scanState == ScanState::NotAskedFor)
        return tr("This needs a scan, which fetches all metadata from the server. Press Scan, below.");
    return m_scanState == ScanState::Cancelled ? tr("The scan was cancelled. Choose File > Reload to run it again.")
                                               : tr("This appears when the scan is done.");
}

void Document::reload()
{
    reopen(true);
}

void Document::checkDisk()
{
    if (m_isScanStale && m_scanState == ScanState::Done && m_scanClock.elapsed() >= m_nextScanMilliseconds)
        startScan();
    if (m_diskJob.isRunning() || m_isLookingAway)
        return;
    m_diskJob.start(
        [file = m_file](const std::stop_token&) {
            const source::Identity state = file->source()->identity();
            const std::optional<source::Identity> stamp = system::stampOf(file->path());
            return std::pair(stamp && file->source()->set() ? state : stamp, state);
        },
        [this](const auto& states) {
            const auto& [stamp, openState] = states;
            // A file that is not read again still changes under whatever is read from it next.
            if (!m_diskNotice.isEmpty() || !Preferences::instance().followsChanges())
                noteState(openState, m_file->superblock().isOpenForSwmrWriting());
            if (!stamp)
                setDiskNotice(tr("The file was deleted or moved. What was open is still shown."));
            else if (*stamp == m_file->stamp())
                setDiskNotice({});
            else if (Preferences::instance().followsChanges())
                reopen(false);
            else
                setDiskNotice(tr("The file has changed on disk since it was read."));
        });
}

void Document::checkServer()
{
    const source::Traffic before = std::exchange(m_traffic, m_file->source()->remote()->traffic());
    if (m_traffic.requests != before.requests || m_traffic.bytes != before.bytes)
        emit trafficChanged();
    if (!m_traffic.fault || m_traffic.fault == before.fault)
        return;
    cancelScan();
    cancelVerifying();
    setDiskNotice(tr("%1 That says nothing against the file. Only what was fetched before can be shown.")
                      .arg(toQt(*m_traffic.fault)));
}

void Document::reopen(bool isRequested)
{
    m_diskJob.start([file = m_file](const std::stop_token& stop) { return remote::openAgain(*file, stop); },
                    [this, isRequested](const Result<FilePointer>& file) {
                        if (!file) {
                            setDiskNotice(tr("The file can no longer be read: %1").arg(nameText(file.error().message)));
                            return;
                        }
                        const FilePointer before = std::exchange(m_file, *file);
                        // A change that was noted while the old one was open counts again, as the new one may see more.
                        m_lastState = before->stamp();
                        noteState(m_file->stamp(), before->superblock().isOpenForSwmrWriting() &&
                                                       m_file->superblock().isOpenForSwmrWriting());
                        setDiskNotice({});
                        m_finds.reset();
                        emit reloaded();
                        // A running scan may finish: under a busy writer, one that always restarted never would.
                        m_isScanStale = true;
                        if (isRequested) {
                            cancelVerifying();
                            if (m_scanState != ScanState::NotAskedFor)
                                startScan();
                        }
                    });
}

void Document::noteState(const source::Identity& state, bool hasSwmrWriter)
{
    const source::Identity before = std::exchange(m_lastState, state);
    const bool hasOnlyGrown =
        hasSwmrWriter && state.device == before.device && state.inode == before.inode && state.size >= before.size;
    if (state == before || hasOnlyGrown)
        return;
    m_edition = static_cast<Edition>(static_cast<unsigned>(m_edition) + 1);
    emit editionChanged();
}

void Document::setDiskNotice(const QString& notice)
{
    if (std::exchange(m_diskNotice, notice) != notice)
        emit diskNoticeChanged();
}

std::function<std::optional<std::string>(format::Address)> pathsIn(const Document& document)
{
    return [scan = document.currentScan()](format::Address object) {
        return scan != nullptr ? scan->pathOf(scan->find(object)) : std::nullopt;
    };
}

} // namespace h5loupe::session
