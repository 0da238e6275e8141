#include "tests/verify/verified.h"

using namespace h5loupe;
using namespace h5loupe::diagnosis;

class ZerosTest : public QObject
{
    Q_OBJECT

    static QString fileWith(const QString& values, const QString& options = {})
    {
        return QString(R"(
noise, counts = rng.normal(size=400_001), rng.poisson(40, (30, 200, 300)).astype('u2')
%1
with h5py.File(path, 'w') as f: f.create_dataset('d', data=a, %2)
size = os.path.getsize(path)
def wipe(start, end=size): spoil(start, bytes(end - start))
)")
            .arg(values, options);
    }

private slots:
    void aBrokenTransferIsNoticed_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addRow("a tail from a block") << fileWith("a = noise") + "wipe(2 << 20)";
        QTest::addRow("a tail from within a number") << fileWith("a = noise") + "wipe(1_234_563)";
        QTest::addRow("a tail from within a row") << fileWith("a = counts") + "wipe(1_234_566)";
        QTest::addRow("a tail of small counts") << fileWith("a = counts.ravel()") + "wipe(4096 * 301)";
        QTest::addRow("a tail of chunks") << fileWith("a = counts", "chunks=(1, 200, 300)") + "wipe(4096 * 301)";
        QTest::addRow("a hole of blocks") << fileWith("a = noise") + "wipe(4096 * 100, 4096 * 108)";
        QTest::addRow("a hole across reads") << fileWith("a = counts") + "wipe(4096 * 201, 4096 * 603)";
    }

    void aBrokenTransferIsNoticed()
    {
        QFETCH(QString, script);
        const test::Verified checked(script + R"(
with h5py.File(path) as f: print(list(np.unravel_index(np.flatnonzero(f['d'][...] != a)[0], a.shape))[0])
)");
        const Finding finding = checked.only(FindingCode::ZeroedData);
        QCOMPARE(finding.object.path.value(), "/d");
        QCOMPARE(std::get<index::ElementRange>(finding.loss.items.at(0)).first.at(0), checked.printed.toULongLong());
    }

    void dataThatIsSimplyZeroIsLeftAlone_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addRow("all zeros") << fileWith("a = np.zeros(500_000)");
        QTest::addRow("a series that ended early") << fileWith("a = noise; a[123_457:] = 0");
        QTest::addRow("a pause in a series") << fileWith("a = noise; a[1024:65536] = 0");
        QTest::addRow("frames never taken") << fileWith("a = counts; a[11:] = 0");
        QTest::addRow("frames that end on blocks") << fileWith("a = noise[:256 * 1500].reshape(-1, 256); a[701:] = 0");
        QTest::addRow("dark frames") << fileWith("a = counts; a[3:9] = 0", "chunks=(1, 200, 300)");
        QTest::addRow("a masked disc") << fileWith(
            "y, x = np.ogrid[:1000, :1000]; a = (np.hypot(y - 400, x - 500) < 300) * rng.normal(size=(1000, 1000))");
        QTest::addRow("a triangle") << fileWith("a = np.triu(rng.normal(size=(900, 500)))");
        QTest::addRow("rare events") << fileWith("a = np.zeros(8_000_000, 'u1'); a[rng.integers(0, len(a), 200)] = 1");
        QTest::addRow("whole numbers") << fileWith("a = np.arange(400_000.); a[5000:90_001] = 0");
    }

    void dataThatIsSimplyZeroIsLeftAlone()
    {
        QFETCH(QString, script);
        const test::Verified checked(script);
        QVERIFY2(checked.isQuiet(), checked.report());
    }
};

H5LOUPE_TEST(ZerosTest)
#include "zeros_test.moc"
