#pragma once

#include "model/rescue/find.h"
#include "model/session/job.h"
#include "model/session/scan_digest.h"
#include "model/source/remote.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace h5loupe::session
{

using FilePointer = std::shared_ptr<const format::File>;
using ScanPointer = std::shared_ptr<const diagnosis::CheckedScan>;
using FindsPointer = std::shared_ptr<const std::vector<rescue::Find>>;
using DigestPointer = std::shared_ptr<const ScanDigest>;

/// Counts the changes to a file after which an address may hold something else. A SWMR writer's appending is none.
enum class Edition : unsigned { First };

/// An open file, its background scan, and the watch for changes on disk.
class Document : public QObject
{
    Q_OBJECT

public:
    enum class ScanState { Running, Done, Cancelled, NotAskedFor };

    /// Starts the scan, unless the file is on a server.
    explicit Document(FilePointer file, QObject* parent = nullptr);

    /// Never null. A reload replaces it, so jobs take a copy.
    const FilePointer& file() const { return m_file; }
    /// As the user gave it.
    QString path() const;
    /// A URL is without its secrets.
    QString absolutePath() const;
    /// The file's name without its folder, printable.
    QString name() const;

    /// The latest complete scan, which may be of an earlier state of the file; null before the first.
    const ScanPointer& scan() const { return m_scan; }
    Edition edition() const { return m_edition; }
    Edition scanEdition() const { return m_scanEdition; }
    /// Whether scan() is there, and its addresses still mean what they did.
    bool isScanCurrent() const { return m_scan != nullptr && m_scanEdition == m_edition; }
    /// scan() if it is current, or else null.
    ScanPointer currentScan() const { return isScanCurrent() ? m_scan : nullptr; }
    /// Of scan(); never null.
    const DigestPointer& digest() const { return m_digest; }
    ScanState scanState() const { return m_scanState; }
    const scan::ScanProgress& scanProgress() const { return m_progress; }
    void startScan();
    void cancelScan();
    /// For a view that needs scan() and has none: why not, and what to do.
    QString whyNoScan() const;

    /// Reads all values in the background. Its end brings a scan() that has `data`, until the file is scanned again.
    void verifyData();
    void cancelVerifying();
    bool isVerifying() const { return m_verifyJob.isRunning(); }
    const verify::DataProgress& dataProgress() const { return m_dataProgress; }

    /// What the search of a rescue has recognised, in order of address; null unless one was made since the last reload.
    const FindsPointer& finds() const { return m_finds; }
    void setFinds(const FindsPointer& finds);

    /// Opens the path again and scans it. If that fails, what is open stays.
    void reload();
    /// While set, changes on disk are left for later: under a busy writer, work that starts again at each would never
    /// end.
    void setLookingAway(bool isLookingAway) { m_isLookingAway = isLookingAway; }

    /// How the file on disk differs from what is shown, as a sentence; empty if it does not.
    const QString& diskNotice() const { return m_diskNotice; }
    /// Of a file on a server, since it was last opened. After a fault, diskNotice() names it.
    const source::Traffic& traffic() const { return m_traffic; }

signals:
    /// Comes before reloaded(), and without it if the open file changes but is not read again.
    void editionChanged();
    /// file() is a new one.
    void reloaded();
    /// scan() is a new one.
    void scanChanged();
    /// scanState() or scanProgress() changed.
    void scanProgressed();
    /// isVerifying() or dataProgress() changed.
    void verifyingProgressed();
    void diskNoticeChanged();
    void findsChanged();
    void trafficChanged();
    /// Any view may emit it, to have the window open another local file, and go to the object unless that is empty.
    void fileRequested(const std::filesystem::path& file, const std::string& object);
    /// Any view may emit it, to have the window offer the action.
    void cureRequested(const diagnosis::Action& action);

private:
    using DigestedScan = std::pair<ScanPointer, DigestPointer>;

    static DigestedScan digested(std::optional<diagnosis::CheckedScan> scan);
    void takeScan(const DigestedScan& result);
    void checkDisk();
    void checkServer();
    void reopen(bool isRequested);
    void noteState(const source::Identity& state, bool hasSwmrWriter);
    void setDiskNotice(const QString& notice);

    FilePointer m_file;
    ScanPointer m_scan;
    FindsPointer m_finds;
    DigestPointer m_digest = std::make_shared<ScanDigest>();
    ScanState m_scanState = ScanState::Running;
    scan::ScanProgress m_progress;
    verify::DataProgress m_dataProgress;
    QString m_diskNotice;
    source::Traffic m_traffic;

    source::Identity m_lastState;
    Edition m_edition = Edition::First;
    Edition m_scanEdition = Edition::First;
    bool m_isLookingAway = false;

    bool m_isScanStale = false;
    QElapsedTimer m_scanClock;
    /// Counted from the start of the last scan.
    qint64 m_nextScanMilliseconds = 0;

    QTimer m_diskTimer;
    Job m_scanJob;
    Job m_verifyJob;
    Job m_diskJob;
};

/// Gives the paths that the document's scan knows now, on any thread.
std::function<std::optional<std::string>(format::Address)> pathsIn(const Document& document);

} // namespace h5loupe::session
