#include "model/session/recording_backup.h"

#include "model/session/display.h"
#include "model/system/atomic_file.h"

#include <QDateTime>
#include <QDir>
#include <QRandomGenerator>
#include <QStandardPaths>

namespace h5loupe::session
{
namespace
{

QDir backupFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/h5loupe/unsaved"};
}

} // namespace

RecordingBackup::RecordingBackup(const QString& path) : m_path(path), m_lock(path + ".lock")
{
    // Only the end of its process makes a lock stale, never its age.
    m_lock.setStaleLockTime(0);
}

std::unique_ptr<RecordingBackup> RecordingBackup::claim(const QString& path)
{
    std::unique_ptr<RecordingBackup> backup(new RecordingBackup(path));
    return backup->m_lock.tryLock() ? std::move(backup) : nullptr;
}

Result<std::unique_ptr<RecordingBackup>> RecordingBackup::create()
{
    const QDir folder = backupFolder();
    const QString name = QString("watch-%1-%2.json")
                             .arg(QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss"),
                                  QString::number(QRandomGenerator::global()->generate(), 16));
    if (auto backup = QDir().mkpath(folder.path()) ? claim(folder.filePath(name)) : nullptr)
        return backup;
    return fail(QObject::tr("Cannot write in %1.").arg(folder.path()).toStdString());
}

std::unique_ptr<RecordingBackup> RecordingBackup::claimAbandoned()
{
    for (const QFileInfo& entry : backupFolder().entryInfoList({"watch-*.json"}, QDir::Files, QDir::Name)) {
        if (auto backup = claim(entry.filePath()))
            return backup;
    }
    return nullptr;
}

Result<void> RecordingBackup::write(std::string_view content, const std::stop_token& stop) const
{
    const std::scoped_lock writing(m_writing);
    if (stop.stop_requested())
        return {};
    return system::saveAtomically(toPath(m_path), content, system::IfPresent::Replace);
}

void RecordingBackup::discard() const
{
    const std::scoped_lock writing(m_writing);
    QFile::remove(m_path);
}

} // namespace h5loupe::session
