#include "model/monitor/recording_file.h"
#include "tests/output/fixtures.h"

#include <QProcess>

#include <csignal>

using namespace h5loupe;
using namespace h5loupe::test;

class LongWatchTest : public QObject
{
    Q_OBJECT

    const QString m_input = growingFile("watched.h5");
    const QString m_recording = scratchPath("long.json");
    QProcess m_watch;
    QByteArray m_printed;

    /// `prelude` is run by the shell that becomes the watch.
    void start(const QString& prelude = {})
    {
        m_printed.clear();
        // Whoever runs the tests may have signals ignored.
        const QString line = prelude + R"( "$0" watch "$1" --seconds 3600 --json --record "$2")";
        m_watch.start("sh", {"-c", "exec env --default-signal " + line, cliPath(), m_input, m_recording});
    }

    bool awaitSamples(qsizetype count)
    {
        while (m_printed.count('\n') < count && m_watch.waitForReadyRead(60'000))
            m_printed += m_watch.readAll();
        return m_printed.count('\n') >= count;
    }

    void send(int number) { ::kill(static_cast<pid_t>(m_watch.processId()), number); }

    std::uint64_t savedPolls() const
    {
        const auto saved = monitor::loadRecording(m_recording.toStdString());
        return saved ? saved->polls : 0;
    }

private slots:
    void cleanup()
    {
        m_watch.kill();
        m_watch.waitForFinished();
        QFile::remove(m_recording);
    }

    void everyRequestToEndSaves_data()
    {
        QTest::addColumn<QList<int>>("numbers");
        QTest::newRow("a closed terminal") << QList{SIGHUP};
        QTest::newRow("Ctrl+\\") << QList{SIGQUIT};
        QTest::newRow("a batch system") << QList{SIGUSR1, SIGXCPU, SIGTERM};
        QTest::newRow("Ctrl+C, again and again") << QList<int>(2000, SIGINT);
    }

    void everyRequestToEndSaves()
    {
        QFETCH(const QList<int>, numbers);
        start();
        QVERIFY(awaitSamples(20));
        for (const int number : numbers)
            send(number);
        QVERIFY(m_watch.waitForFinished(60'000));
        QCOMPARE(m_watch.exitStatus(), QProcess::NormalExit);
        QCOMPARE(m_watch.exitCode(), 0);
        QVERIFY(savedPolls() >= 19);
    }

    void nohupStillHolds()
    {
        start("nohup");
        QVERIFY(awaitSamples(1));
        send(SIGHUP);
        QVERIFY(awaitSamples(m_printed.count('\n') + 100));
        QVERIFY(!m_printed.contains("failed_reads"));
    }

    void aKillLosesOnlyTheLastSeconds()
    {
        start();
        QTRY_VERIFY_WITH_TIMEOUT(savedPolls() > 0, 60'000);
        const std::uint64_t first = savedPolls();
        QTRY_VERIFY_WITH_TIMEOUT(savedPolls() > first, 60'000);
        send(SIGKILL);
        QVERIFY(m_watch.waitForFinished(60'000));
        QVERIFY(savedPolls() > first);
    }

    void aReaderThatLeavesLosesNothing()
    {
        const QString line = R"(set -o pipefail; "$0" watch "$1" --seconds 3600 --json --record "$2" | head -n 20)";
        VERIFY_REFUSAL(runShell(line, {m_input, m_recording}), "Cannot write the output");
        QVERIFY(savedPolls() >= 19);
    }

    void aFullDiskDoesNotEndTheWatch()
    {
        start("prlimit --fsize=500:unlimited");
        QByteArray said;
        QTRY_VERIFY_WITH_TIMEOUT(said.append(m_watch.readAllStandardError()).contains("The watch goes on"), 60'000);
        QCOMPARE(runProgram("prlimit", {"--fsize=unlimited", "--pid", QString::number(m_watch.processId())}).status, 0);
        send(SIGTERM);
        QVERIFY(m_watch.waitForFinished(60'000));
        QCOMPARE(m_watch.exitCode(), 0);
        QVERIFY(QFile::exists(m_recording));
    }
};

H5LOUPE_TEST(LongWatchTest)
#include "long_watch_test.moc"
