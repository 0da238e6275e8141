#include "model/session/demo.h"
#include "model/session/monitor.h"
#include "tests/monitor/fixtures.h"

#include <QDir>
#include <QSignalSpy>

#include <csignal>

using namespace h5loupe;
using monitor::State;

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 60'000)

class MonitorTest : public QObject
{
    Q_OBJECT

    QString m_path;
    std::unique_ptr<session::Monitor> m_monitor;

    const monitor::Recording& recording() const { return m_monitor->recording(); }
    std::uint64_t rows() const { return recording().datasets.empty() ? 0 : recording().datasets[0].state.rows; }

private slots:
    void init()
    {
        m_path = test::smallExtensibleFile(QString(QTest::currentTestFunction()) + ".h5");
        m_monitor = std::make_unique<session::Monitor>(m_path.toStdString(), monitor::Source::Watch);
        m_monitor->start();
        EVENTUALLY(rows() == 20);
    }

    void cleanup()
    {
        m_monitor.reset();
        EVENTUALLY(QCoreApplication::instance()->findChildren<QProcess*>().isEmpty());
    }

    void aDeletedFileKeepsTheRecordingAndMayComeBack()
    {
        const QByteArray bytes = test::readFile(m_path);
        QVERIFY(QFile::remove(m_path));
        EVENTUALLY(recording().status.state == State::Deleted);
        QCOMPARE(rows(), 20U);
        test::writeFile(m_path, bytes);
        EVENTUALLY(recording().status.state == State::Replaced);
    }

    void aReplacedFileIsFollowed()
    {
        std::filesystem::rename(test::fileOfAllKinds("other.h5").toStdString(), m_path.toStdString());
        EVENTUALLY(recording().datasets.size() == 4);
        QCOMPARE(recording().status.state, State::Replaced);
        QCOMPARE(recording().datasets[0].state.problem, "there is no such object");
    }

    void aShortenedFileIsNamed()
    {
        for (const qint64 size : {1000, 0}) {
            QVERIFY(QFile::resize(m_path, size));
            EVENTUALLY(recording().file->bytes == static_cast<std::uint64_t>(size));
            QCOMPARE(recording().status.state, State::Shortened);
            QCOMPARE(rows(), 20U);
        }
    }

    void anOrdinaryWriterIsARefusalUntilItCloses()
    {
        QProcess writer;
        test::startPython(writer, R"(
with h5py.File(path, 'r+', libver=('v110', 'v110')) as f:
    f['rows'].resize((30, 4))
    sys.stdin.readline()
)",
                          m_path);
        EVENTUALLY(recording().status.state == State::Refused);
        writer.write("\n");
        QVERIFY(writer.waitForFinished());
        EVENTUALLY(rows() == 30 && recording().status.state == State::Watching);
    }

    void aKilledWriterShowsAsNoGrowth()
    {
        QProcess writer;
        test::startPython(writer, R"(
f = h5py.File(path, 'r+', libver=('v110', 'v110'))
f.swmr_mode = True
f['rows'].resize((25, 4))
f['rows'][20:] = 2
f.flush()
print('written')
sys.stdin.readline()
)",
                          m_path);
        QCOMPARE(test::nextLine(writer), "written");
        writer.kill();
        writer.waitForFinished();
        EVENTUALLY(rows() == 25 && describeGrowth(recording()).starts_with("No growth for "));
        QVERIFY2(recording().file->flags.find("SWMR") != std::string::npos, recording().file->flags.c_str());
        QCOMPARE(recording().status.state, State::Watching);
    }

    void aLostWorkerIsReplaced()
    {
        const std::uint64_t polls = recording().polls;
        QVERIFY(m_monitor->workerProcessId() > 0);
        ::kill(static_cast<pid_t>(m_monitor->workerProcessId()), SIGKILL);
        EVENTUALLY(recording().notes.size() == 2);
        QCOMPARE(recording().notes[0].status.state, State::Interrupted);
        QCOMPARE(recording().status.state, State::Watching);
        QVERIFY(recording().polls > polls);
    }

    void aBadBlockCountsUntilItIsMended()
    {
        const qint64 offset = test::readFile(m_path).indexOf("EAIB") + 14;
        test::flipByte(m_path, offset);
        EVENTUALLY(recording().failedReads() > 1);
        m_monitor->pause();
        test::flipByte(m_path, offset);
        const monitor::Recording paused = recording();
        m_monitor->start();
        EVENTUALLY(recording().polls > paused.polls + 5);
        QCOMPARE(recording().failedReads(), paused.failedReads());
        m_monitor->reset();
        QCOMPARE(recording().failedReads(), 0U);
        EVENTUALLY(recording().polls > 0);
    }

    void theHealthyDemoGrowsAndCleansUp()
    {
        const std::unique_ptr<session::Demo> demo(session::Demo::start(monitor::Source::HealthyDemo));
        QVERIFY(QSignalSpy(demo.get(), &session::Demo::ready).wait(60'000));
        m_monitor = std::make_unique<session::Monitor>(demo->path().toStdString(), demo->kind());
        m_monitor->start();
        EVENTUALLY(recentPart(recording().timeline).rows(0) > 100);
        const QString folder = QFileInfo(demo->path()).path();
        demo->stop();
        QVERIFY(!QDir(folder).exists());
    }
};

H5LOUPE_TEST(MonitorTest)
#include "monitor_test.moc"
