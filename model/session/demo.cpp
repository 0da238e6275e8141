#include "model/session/demo.h"

#include "model/session/display.h"

#include <QCoreApplication>
#include <QDir>
#include <QLockFile>
#include <QTemporaryDir>

namespace h5loupe::session
{
namespace
{

constexpr auto demoFolderPrefix = "h5loupe-demo-";
constexpr auto demoFileName = "live-demo.h5";
constexpr auto demoLockName = "owner.lock";

/// A window that was killed could not remove its demo. Its lock file names a process that is gone.
void removeAbandonedDemos()
{
    const QStringList pattern{QString(demoFolderPrefix) + "??????"};
    for (const QFileInfo& entry : QDir::temp().entryInfoList(pattern, QDir::Dirs | QDir::NoSymLinks | QDir::Writable)) {
        QDir folder(entry.filePath());
        QLockFile lock(folder.filePath(demoLockName));
        lock.setStaleLockTime(0);
        if (!folder.exists(demoLockName) || !lock.tryLock())
            continue;
        folder.remove(demoFileName);
        lock.unlock();
        QDir::temp().rmdir(entry.fileName());
    }
}

} // namespace

Demo* Demo::start(monitor::Source kind)
{
    auto* demo = new Demo(kind);
    // Later, so that the caller can connect before a failure is signalled.
    QTimer::singleShot(0, demo, &Demo::launch);
    return demo;
}

Demo* Demo::claim(const QString& path, QObject* owner)
{
    for (Demo* demo : QCoreApplication::instance()->findChildren<Demo*>(Qt::FindDirectChildrenOnly)) {
        if (demo->hasFile() && QFileInfo(demo->path()) == QFileInfo(path)) {
            demo->setParent(owner);
            demo->m_unclaimed.stop();
            return demo;
        }
    }
    return nullptr;
}

Demo::Demo(monitor::Source kind) : QObject(QCoreApplication::instance()), m_kind(kind)
{
    connect(QCoreApplication::instance(), &QCoreApplication::aboutToQuit, this, &Demo::stop);
    connect(&m_unclaimed, &QTimer::timeout, this, &QObject::deleteLater);
    m_unclaimed.start(std::chrono::minutes(1));
}

Demo::~Demo()
{
    stop();
}

void Demo::stop()
{
    m_worker.cancel();
    m_lock.reset();
    m_folder.reset();
}

void Demo::launch()
{
    removeAbandonedDemos();
    auto folder = std::make_unique<QTemporaryDir>(QDir::temp().filePath(QString(demoFolderPrefix) + "XXXXXX"));
    if (!folder->isValid()) {
        emit ended(tr("Cannot make a scratch folder in %1: %2.").arg(QDir::tempPath(), folder->errorString()));
        return;
    }
    m_folder = std::move(folder);
    m_lock = std::make_unique<QLockFile>(m_folder->filePath(demoLockName));
    m_lock->tryLock();
    m_path = m_folder->filePath(demoFileName);

    const auto onDone = [this](const Result<protocol::Nothing>& result) {
        emit ended(result ? "" : toQt(result.error().message));
    };
    const auto onBeat = [this](protocol::Nothing) {
        if (!std::exchange(m_isReady, true))
            emit ready();
    };
    m_worker.call(protocol::DemoRequest{toPath(m_path), m_kind == monitor::Source::TearingDemo},
                  {tr("writing the demo's file"), onDone, onBeat});
}

} // namespace h5loupe::session
