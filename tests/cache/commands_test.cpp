#include "tests/cache/fixtures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace h5loupe;

namespace
{

constexpr qint64 oneMebibyte = 1 << 20;

QString profileOf(const QString& text)
{
    const QString path = test::scratchPath("profile.json");
    test::writeFile(path, text.toUtf8());
    return path;
}

QJsonDocument cacheJson(const QStringList& words, int status = 0)
{
    const auto output = test::runCli(QStringList{"cache"} + words + QStringList{"--json"});
    if (output.status != status)
        qFatal("Exit status %d: %s", output.status, output.err.constData());
    return QJsonDocument::fromJson(output.out);
}

QJsonDocument measure(const QString& file, const QString& workload, const QStringList& more = {})
{
    return cacheJson(QStringList{"run", file, "--workload", workload, "--seconds", "3600"} + more);
}

/// The count of operations ends each trial, so the work done does not depend on the machine's speed.
QJsonDocument tuneFor(const QString& file, const QString& workload, const QStringList& more = {})
{
    return cacheJson(QStringList{"tune", file, "--workload", workload, "--seconds", "3600", "--operations", "30"} +
                     more);
}

void expectRefusal(const QStringList& words, int status, const char* cause)
{
    const auto output = test::runCli(QStringList{"cache"} + words);
    QVERIFY2(output.err.contains(cause), output.err);
    QCOMPARE(output.status, status);
}

} // namespace

class CommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void defaultsAreAValidProfile()
    {
        for (const QStringList& flags : {QStringList{}, {"--json"}, {"--preset", "Many-Files"}})
            QVERIFY(
                cacheJson({"validate", profileOf(test::runCli(QStringList{"cache", "defaults"} + flags).out)})["valid"]
                    .toBool());
        QCOMPARE(cacheJson({"defaults"})["max_size"].toInteger(), 32 * oneMebibyte);
    }

    void validateListsEveryError()
    {
        const QString profile = profileOf(R"({"max_size": "1G", "epoch_lenght": 1, "increment": 1})");
        const QJsonDocument report = cacheJson({"validate", profile}, 1);
        QVERIFY(report["errors"][0]["message"].toString().endsWith("Did you mean epoch_length?"));
        QCOMPARE(report["errors"][1]["field"].toString(), "max_size");
        QCOMPARE(report["errors"][1]["range"].toString(), "at most 128 MiB");
        QCOMPARE(report["notes"][0]["field"].toString(), "increment");
        expectRefusal({"export", profile, "--lang", "c"}, 1, "epoch_lenght");
        expectRefusal({"run", test::smallFile(), "--workload", "walk", "--config", profile}, 1, "max_size");
        expectRefusal({"validate", test::smallFile()}, 2, "not a cache profile");
    }

    void walksEachObjectOnce()
    {
        const QJsonDocument trial = measure(test::smallFile(), "walk");
        QCOMPARE(trial["operations"].toInt(), 306);
        QCOMPARE(trial["failed_operations"].toInt(), 0);
        QCOMPARE(measure(test::smallFile(), "walk", {"--path", "/small"})["operations"].toInt(), 301);
    }

    void aScopeIncludesWhatIsAlsoLinkedElsewhere()
    {
        QCOMPARE(measure(test::smallFile(), "walk", {"--path", "/view"})["operations"].toInt(), 2);
        QCOMPARE(measure(test::smallFile(), "chunks", {"--path", "view/"})["failed_operations"], QJsonValue(0));
    }

    void countsOnlyTheLibrarysReads()
    {
        // Once the index is cached, each further operation reads exactly one chunk of 64 bytes.
        const QJsonDocument fewer = measure(test::smallFile(), "chunks", {"--operations", "3000"});
        const QJsonDocument more = measure(test::smallFile(), "chunks", {"--operations", "5000"});
        QCOMPARE(more["bytes_read"].toInteger() - fewer["bytes_read"].toInteger(), 2000 * 64);
        QCOMPARE(more["read_calls"].toInteger() - fewer["read_calls"].toInteger(), 2000);
    }

    void theSeedFixesTheOrder()
    {
        const QString tiny = profileOf(R"({"min_size": "4K", "initial_size": "4K", "max_size": "4K"})");
        const auto bytesRead = [&](const char* seed) {
            return measure(test::smallFile(), "lookup",
                           {"--config", tiny, "--operations", "500", "--seed", seed})["bytes_read"];
        };
        QCOMPARE(bytesRead("7"), bytesRead("7"));
        QVERIFY(bytesRead("7") != bytesRead("8"));
    }

    void peakMemoryLeavesOutOurScan()
    {
        // The scan holds 34 MB of names here, while libhdf5 opens one group and reads none of them.
        const auto peak = [](const QString& file) {
            return measure(file, "walk", {"--operations", "1"})["peak_memory_bytes"].toInteger();
        };
        QVERIFY(peak(test::smallFile()) > oneMebibyte);
        QVERIFY(peak(test::longNamesFile()) < peak(test::smallFile()) + 8 * oneMebibyte);
    }

    void theTimeBudgetEndsARun()
    {
        // Each operation reads a heap of 34 MB, so no machine does them all within the budget.
        const QJsonDocument trial = cacheJson(
            {"run", test::longNamesFile(), "--workload", "lookup", "--seconds", "0.01", "--operations", "100000"});
        QVERIFY(trial["ran_out_of_time"].toBool());
        QVERIFY(trial["operations"].toInt() >= 3);
        QVERIFY(trial["bytes_read"].toInteger() > 64 * oneMebibyte);
    }

    void tunedPythonReadsTheHeapOnce()
    {
        const QString profile = test::scratchPath("tuned.json");
        const QJsonDocument tuning = tuneFor(test::longNamesFile(), "lookup", {"--save", profile});
        QCOMPARE(tuning["keep_default"], QJsonValue(false));
        QVERIFY(tuning["explanation"].toString().contains("/catalogue"));
        QVERIFY(tuning["config"]["max_size"].toInteger() > 32 * oneMebibyte);

        const auto output = test::runPython(test::runCli({"cache", "export", profile, "--lang", "python"}).out + R"(
for opener in h5py.File, open_with_cache:
    before = int(open("/proc/self/io").read().split()[1])
    with opener(path) as f:
        for i in range(0, 800, 25):
            f["catalogue"][str(i).ljust(40_000, "n")]
    print(int(open("/proc/self/io").read().split()[1]) - before)
)",
                                            test::longNamesFile());
        const QList<QByteArray> bytesRead = output.out.split('\n');
        QVERIFY2(bytesRead[0].toLongLong() > 10 * bytesRead[1].toLongLong(), output.out);
    }

    void keepsTheDefaultOnASmallFile()
    {
        for (const char* workload : {"walk", "lookup", "chunks"}) {
            const QJsonDocument tuning = tuneFor(test::smallFile(), workload);
            QVERIFY(tuning["keep_default"].toBool());
            QVERIFY(tuning["explanation"].toString().contains("keep the default"));
            QVERIFY(tuning["trials"].toArray().size() >= 2);
        }
    }

    void namesWhyAWorkloadCannotRun()
    {
        const auto on = [](const char* workload, const char* path) {
            return QStringList{"run", test::smallFile(), "--workload", workload, "--path", path};
        };
        expectRefusal(on("lookup", "/empty"), 2, "nothing to do");
        expectRefusal(on("chunks", "/unwritten"), 2, "no allocated chunks");
        expectRefusal(on("walk", "/absent"), 2, "absent");
        expectRefusal(on("walk", "/outside"), 2, "outside");

        const QString cut = test::scratchPath("cut.h5");
        test::writeFile(cut, test::readFile(test::smallFile()).chopped(100));
        expectRefusal({"tune", cut, "--workload", "walk"}, 2, "truncated");
    }

    void aTrialSparesAnExistingTraceFile()
    {
        const QByteArray before = test::readFile(test::smallFile());
        const QString tracing = R"({"open_trace_file": true, "trace_file_name": "%1"})";
        expectRefusal(
            {"run", test::smallFile(), "--workload", "walk", "--config", profileOf(tracing.arg(test::smallFile()))}, 2,
            "would empty it");
        QCOMPARE(test::readFile(test::smallFile()), before);

        const QString trace = test::scratchPath("trace.txt");
        measure(test::smallFile(), "walk", {"--config", profileOf(tracing.arg(trace))});
        QVERIFY(test::readFile(trace).contains("H5AC_protect"));
    }
};

H5LOUPE_TEST(CommandsTest)
#include "commands_test.moc"
