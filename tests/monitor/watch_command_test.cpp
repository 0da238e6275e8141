#include "tests/monitor/fixtures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QThread>

#include <csignal>
#include <list>

using namespace h5loupe;

namespace
{

/// `h5loupe-cli watch --json` in the background, with file locking forced on.
class Watch
{
public:
    Watch(const QString& path, const QStringList& options) : m_output(path + ".jsonl")
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("HDF5_USE_FILE_LOCKING", "TRUE");
        process.setProcessEnvironment(environment);
        process.setStandardOutputFile(m_output);
        process.start(test::cliPath(), QStringList{"watch", path, "--json"} + options);
    }

    qsizetype timesPrinted(const char* text) const { return test::readFile(m_output).count(text); }
    bool hasPrinted(const char* text) const { return timesPrinted(text) > 0; }
    bool isRunning() { return process.state() != QProcess::NotRunning && !process.waitForFinished(0); }

    QJsonObject totals()
    {
        process.waitForFinished(60'000);
        if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
            qFatal("watch failed: %s", process.readAllStandardError().constData());
        return QJsonDocument::fromJson(test::readFile(m_output).trimmed().split('\n').last()).object();
    }

    /// Ends the watch as Ctrl+C would, once it has printed the text and that many lines.
    QJsonObject totalsAfter(const char* text, int lines = 1)
    {
        if (!QTest::qWaitFor([&] { return hasPrinted(text) && timesPrinted("\n") >= lines; }, 60'000))
            return {};
        process.terminate();
        return totals();
    }

    /// 0 while there is none.
    int worker() const
    {
        QFile children(QString("/proc/%1/task/%1/children").arg(process.processId()));
        return children.open(QIODevice::ReadOnly) ? children.readAll().trimmed().toInt() : 0;
    }

    QProcess process;

private:
    QString m_output;
};

int sumOf(const QJsonValue& counts)
{
    int sum = counts.toInt();
    for (const auto& item : counts.toArray())
        sum += sumOf(item);
    return sum;
}

} // namespace

class WatchCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void anUntouchedFileReportsNothing()
    {
        const QJsonObject totals =
            Watch(test::fileOfAllKinds("quiet.h5"), {"--seconds", "200"}).totalsAfter("/tree", 30);
        QCOMPARE(totals["schema"], 1);
        QCOMPARE(totals["nbins"], 2);
        QCOMPARE(totals["library"].toArray().size(), 21);
        for (const auto& slot : totals["library"].toArray())
            QCOMPARE(slot.toArray(), QJsonArray({0, 0}));
        QCOMPARE(totals["observed"], QJsonObject());
        QCOMPARE(totals["failed_reads"], 0);
        QCOMPARE(totals["status"]["state"], "watching");
    }

    void tearsByAnotherProcessAreNamed()
    {
        const QString links = test::scratchPath("links.h5");
        test::runPython("with h5py.File(path, 'w', libver=('v110', 'v110')) as f:\n"
                        "    for n in range(20): f['group/member %d' % n] = n",
                        links);
        const std::vector<std::pair<QString, QByteArray>> tears{{test::smallExtensibleFile("bthd.h5", true), "BTHD"},
                                                                {test::smallExtensibleFile("btlf.h5", true), "BTLF"},
                                                                {test::smallExtensibleFile("eahd.h5"), "EAHD"},
                                                                {links, "BTLF"},
                                                                {test::smallExtensibleFile("super.h5"), "superblock"}};
        std::list<Watch> watches;
        for (const auto& [path, signature] : tears)
            watches.emplace_back(path, QStringList{"--seconds", "200", "--interval-ms", "2"});
        const auto awaitsRetry = [](Watch& watch) {
            return watch.isRunning() && !watch.hasPrinted(R"("failed":false)");
        };
        while (std::ranges::any_of(watches, awaitsRetry)) {
            // How long the blocks stay torn, and then whole.
            for (const unsigned long milliseconds : {7, 23}) {
                for (const auto& [path, signature] : tears)
                    test::flipByte(path, signature == "superblock" ? 44 : test::readFile(path).indexOf(signature) + 14);
                QThread::msleep(milliseconds);
            }
        }
        for (auto watch = watches.begin(); const auto& [path, signature] : tears) {
            const QJsonObject totals = watch++->totalsAfter(R"("failed":false)");
            QCOMPARE(totals["observed"].toObject().keys(), QStringList{signature});
            const int observed = sumOf(totals["observed"][QString(signature)]);
            QVERIFY(observed > 0);
            QCOMPARE(sumOf(totals["library"][1]), signature == "EAHD" ? observed : 0);
        }
    }

    void aPermanentTearIsCountedAndTheWatchEnds_data()
    {
        QTest::addColumn<QByteArray>("signature");
        QTest::newRow("in the chunk index") << QByteArray("EAHD");
        QTest::newRow("while the file is opened") << QByteArray("OHDR");
    }

    void aPermanentTearIsCountedAndTheWatchEnds()
    {
        QFETCH(QByteArray, signature);
        const QString path = test::smallExtensibleFile("bad.h5");
        test::flipByte(path, test::readFile(path).indexOf(signature) + 14);
        const QJsonObject totals =
            Watch(path, {"--seconds", "200", "--interval-ms", "2"}).totalsAfter(R"("failed":true)");
        QVERIFY(totals["failed_reads"].toInt() > 0);
        QCOMPARE(totals["failed"].toObject().keys(), QStringList{signature});
        QCOMPARE(test::runCli({"watch", path, "--seconds", "0.1"}).status, 0);
    }

    void aWorkerThatMayHaveLeakedIsReplacedSilently()
    {
        const QString path = test::smallExtensibleFile("leak.h5");
        test::flipByte(path, test::readFile(path).indexOf("OHDR") + 14);
        Watch watch(path, {"--seconds", "200", "--interval-ms", "0", "--attempts", "1"});
        QTRY_VERIFY_WITH_TIMEOUT(watch.timesPrinted("\"first\":true") > 1, 120'000);
        const QJsonObject totals = watch.totalsAfter("polls");
        QVERIFY(totals["failed_reads"].toInt() > 5000);
        QVERIFY(!watch.hasPrinted("interrupted"));
    }

    void aStuckLibraryCannotHoldTheCommand()
    {
        if (!QFile::exists("/proc/thread-self/children"))
            QSKIP("The worker's process cannot be found here.");
        const QString path = test::smallExtensibleFile("stuck.h5");
        // On a busy machine a short watch may be over before its worker is stopped. A longer one is then tried.
        QJsonObject status;
        for (int seconds = 1; seconds <= 8 && status["state"] != "interrupted"; seconds *= 2) {
            Watch watch(path, {"--seconds", QString::number(seconds)});
            QTRY_VERIFY_WITH_TIMEOUT(watch.hasPrinted("polls"), 60'000);
            if (const int worker = watch.worker(); worker > 0)
                ::kill(worker, SIGSTOP);
            status = watch.totals()["status"].toObject();
        }
        QCOMPARE(status["state"], "interrupted");
        QVERIFY(status["text"].toString().contains("the time was up"));
    }

    void aSwmrWriterIsFollowedAndNeverBlocked()
    {
        // The writer creates the file anew under the watch, which a reader's lock would make fail.
        const QString path = test::smallExtensibleFile("live.h5");
        const QString saved = test::scratchPath("live.json");
        Watch watch(path, {"--seconds", "200", "--interval-ms", "1", "--record", saved});
        QTRY_VERIFY_WITH_TIMEOUT(watch.hasPrinted("/rows"), 30'000);
        QProcess writer;
        test::startPython(writer, R"(
with h5py.File(path, 'w', libver=('v110', 'v110')) as f:
    frames = f.create_dataset('run/frames', (0, 3), 'i4', maxshape=(None, 3), chunks=(1, 3))
    f.swmr_mode = True
    for n in range(1, 501):
        frames.resize((n, 3))
        frames[-1] = n
        frames.flush()
        if n == 250:
            sys.stdin.readline()
)",
                          path);
        QTRY_VERIFY_WITH_TIMEOUT(watch.hasPrinted("[250,3]"), 60'000);
        writer.write("\n");
        QVERIFY(writer.waitForFinished(60'000));
        QCOMPARE(writer.exitCode(), 0);

        const QJsonObject totals = watch.totalsAfter("[500,3]");
        QCOMPARE(totals["datasets"][1]["path"], "/run/frames");
        QCOMPARE(totals["datasets"][1]["shape"], QJsonArray({500, 3}));
        QCOMPARE(QJsonDocument::fromJson(test::runCli({"recording", saved, "--json"}).out).object(), totals);
    }

    void chosenDatasetsAreTheOnlyOnes()
    {
        const QStringList options{"--seconds", "200", "--attempts", "10", "--dataset", "fixed", "--dataset", "/gone"};
        const QJsonObject totals = Watch(test::fileOfAllKinds("chosen.h5"), options).totalsAfter("no such object");
        QCOMPARE(totals["nbins"], 1);
        QCOMPARE(totals["datasets"].toArray().size(), 2);
        QCOMPARE(totals["datasets"][0]["shape"], QJsonArray({3000}));
        QCOMPARE(totals["datasets"][1]["problem"], "there is no such object");
    }

    void badUsageNamesTheCause()
    {
        const QString path = test::smallExtensibleFile("usage.h5");
        const QByteArray before = test::readFile(path);
        const std::vector<std::pair<QStringList, QByteArray>> cases{
            {{"watch", test::scratchPath("absent.h5")}, "No such file"},
            {{"watch", path, "--attempts", "31"}, "between 1 and 30"},
            {{"watch", path, "--attempts", "0"}, "between 1 and 30"},
            {{"watch", path, "--record", path}, "HDF5"},
            {{"recording", path}, "it is an HDF5 file"}};
        for (const auto& [arguments, cause] : cases) {
            const test::Output output = test::runCli(arguments);
            QCOMPARE(output.status, 2);
            QVERIFY2(output.err.contains(cause), output.err);
        }
        QCOMPARE(test::readFile(path), before);
    }
};

H5LOUPE_TEST(WatchCommandTest)
#include "watch_command_test.moc"
