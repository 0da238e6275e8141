#include "tests/verify/verified.h"

using namespace h5loupe;
using namespace h5loupe::diagnosis;

class SavingsTest : public QObject
{
    Q_OBJECT

private slots:
    void theSavingIsWhatLibhdf5Gains_data()
    {
        QTest::addColumn<int>("code");
        QTest::addColumn<bool>("needsData");
        QTest::addColumn<QString>("write");
        const auto addRow = [](const char* name, FindingCode code, bool needsData, const QString& write) {
            QTest::addRow("%s", name) << int(code) << needsData << write;
        };
        addRow("counts", FindingCode::Compressible, true, R"(
    f.create_dataset('a', data=rng.poisson(9, (40, 512, 512)).astype('u2'), **(dict(compression='gzip', shuffle=True) if better else {}))
    f['noise'] = rng.integers(0, 256, 5_000_000, 'u1'))");
        addRow("chunked series", FindingCode::Compressible, true, R"(
    f.create_dataset('a', data=np.cumsum(rng.integers(0, 9, 300_000)), chunks=(4096,), **(dict(compression='gzip', shuffle=True) if better else {})))");
        addRow("labels", FindingCode::VariableLengthOverhead, true, R"(
    f['a'] = np.array(['id%d' % i for i in range(50_000)], 'S7' if better else h5py.string_dtype()))");
        addRow("cells", FindingCode::TinyObjects, false, R"(
    if better: f['a'] = np.arange(3000.)
    for i in range(0 if better else 3000): f['#refs#/%d' % i] = float(i))");
        addRow("a rewritten attribute", FindingCode::UnaccountedSpace, false, R"(
    f['a'] = np.arange(10_000)
    for i in range(1 if better else 2000): f.attrs['state'] = 'x' * 700)");
        addRow("deleted strings", FindingCode::UnaccountedSpace, true, R"(
    f['kept'] = np.array(['k' * 300] * 3000, h5py.string_dtype())
    if not better:
        f['gone'] = np.array(['g' * 300] * 5000, h5py.string_dtype())
        del f['gone'])");
    }

    void theSavingIsWhatLibhdf5Gains()
    {
        QFETCH(int, code);
        QFETCH(bool, needsData);
        QFETCH(QString, write);
        const auto scriptFor = [&](const char* better) {
            return QString("better = ") + better + "\nwith h5py.File(path, 'w') as f:" + write;
        };
        const test::Verified after(scriptFor("True"));
        QVERIFY2(after.findings(FindingCode(code)).empty(), after.report());
        const test::Verified before(scriptFor("False"));
        const double gained = double(before.file->fileBytes() - after.file->fileBytes());
        const double promised = double(before.only(FindingCode(code)).savesBytes.value());
        QVERIFY2(std::abs(promised / gained - 1) < 0.1, qPrintable(QString("%1 against %2").arg(promised).arg(gained)));
        QCOMPARE(test::runCli({"check", before.path}).out.contains(std::string(nameOf(FindingCode(code))).c_str()),
                 !needsData);
    }

    void noiseAndLongStringsGetNoAdvice()
    {
        const test::Verified checked(R"(
with h5py.File(path, 'w') as f:
    f['noise'] = rng.normal(size=500_000)
    f['texts'] = np.array(['t' * 3000] * 1500, h5py.string_dtype())
)");
        QVERIFY2(checked.scan.findings.empty(), checked.report());
    }

    void thePackingRatioIsLibhdf5s()
    {
        const test::Verified checked(R"(
with h5py.File(path, 'w') as f:
    d = f.create_dataset('a', data=np.arange(10_500), chunks=(1000,), compression='gzip')
    print(d.nbytes / d.id.get_storage_size())
)");
        QCOMPARE(checked.scan.packingRatioOf(scan::ObjectIndex{1}).value(), checked.printed.toDouble());
    }
};

H5LOUPE_TEST(SavingsTest)
#include "savings_test.moc"
