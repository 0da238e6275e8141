#include "tests/output/fixtures.h"

using namespace h5loupe;
using namespace h5loupe::test;

class LongListingTest : public QObject
{
    Q_OBJECT

private slots:
    void aListingIsNeverHeldWhole()
    {
        // The paths of this chain add up to 125 MB, and each of its groups has a B-tree.
        const QString path = scratchPath("chain.h5");
        runPython(R"(
with h5py.File(path, "w") as f:
    group = f.id
    for _ in range(500):
        group = h5py.h5g.create(group, b"g" * 999)
)",
                  path);
        const auto peakKibibytes = [&](const QString& command) {
            const QString script = "import resource, subprocess\n"
                                   "subprocess.run(['%1', '%2', path], stdout=subprocess.DEVNULL, check=True)\n"
                                   "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
            return runPython(script.arg(cliPath(), command), path).out.trimmed().toLongLong();
        };
        // The address sanitizer would otherwise keep all that is freed.
        qputenv("ASAN_OPTIONS", qgetenv("ASAN_OPTIONS") + ":quarantine_size_mb=0");
        const qint64 scanAlone = peakKibibytes("check");
        QVERIFY(scanAlone > 0);
        for (const QString command : {"objects", "btrees"}) {
            QVERIFY(peakKibibytes(command) < scanAlone + 30'000);
            const QByteArray lastLine = runShell(R"("$0" $1 "$2" | tail -n 1)", {command, path}).out;
            QVERIFY(lastLine.endsWith("  " + ('/' + QByteArray(999, 'g')).repeated(500) + '\n'));
        }
    }
};

H5LOUPE_TEST(LongListingTest)
#include "long_listing_test.moc"
