#include "model/format/btree2/btree2.h"
#include "tests/analysis/spoiling.h"

#include <QProcess>

using namespace h5loupe;
using namespace h5loupe::browse;
using namespace h5loupe::diagnosis;
using namespace h5loupe::scan;

class ChangingFileTest : public QObject
{
    Q_OBJECT

private slots:
    void aBlockThatIsWholeWhenReadAgainIsNotDamaged()
    {
        test::Spoilt spoilt("latest");
        const ByteRange header = spoilt.find(StructureKind::BTree2Header, "/tree");
        const QByteArray whole = spoilt.bytes;
        spoilt.fill({header.start + 20, 10}, 0x33);
        const test::Scanned torn = spoilt.save();
        format::Reader reader(*torn.file);
        reader.read(header);
        test::writeFile(spoilt.path, whole);

        const format::BTree2Header tree = readBTree2Header(reader, {StructureKind::BTree2Header, header.start});
        QCOMPARE(tree.status.fault->code, format::FaultCode::ChangedWhileReading);
        QCOMPARE(tree.root.allRecords, 4500U);
    }

    void aFaultThatIsGoneOnASecondScanIsAWarning()
    {
        test::Spoilt spoilt("earliest");
        const QByteArray whole = spoilt.bytes;
        spoilt.put({40}, 8, whole.size() + 4096);
        const test::Scanned early = spoilt.save();
        QVERIFY(!early.errors().empty());
        test::writeFile(spoilt.path, whole);

        const std::vector<Finding> findings = checkFile(*early.file)->findings;
        QCOMPARE(findings.front().code, FindingCode::ChangedWhileReading);
    }

    void aFileShortenedAfterOpeningIsTruncated()
    {
        const test::Spoilt spoilt("latest");
        const test::Scanned before = spoilt.save();
        QVERIFY(QFile::resize(spoilt.path, spoilt.bytes.size() / 2));
        QCOMPARE(checkFile(*before.file)->findings.front().code, FindingCode::Truncated);
    }

    void aLiveSwmrWriterCausesNoError()
    {
        const QString path = test::scratchPath("live.h5");
        QProcess writer;
        writer.start(test::pythonPath(), {"-c", R"(
import sys, h5py
f = h5py.File(sys.argv[1], 'w', libver='latest')
a = f.create_dataset('a', (0, 8), 'i4', maxshape=(None, 8), chunks=(1, 8))
b = f.create_dataset('b', (0, 8), 'i4', maxshape=(None, None), chunks=(1, 2))
f.swmr_mode = True
print(flush=True)
for i in range(10**6):
    for d in a, b:
        d.resize(i + 1, 0)
        d[i] = i
        d.flush()
)",
                                          path});
        QVERIFY(writer.waitForReadyRead(60'000));
        for (int round = 0; round < 40; ++round) {
            const test::Scanned scanned(path);
            QVERIFY2(scanned.errors().empty(), scanned.report());
            QTest::qSleep(10);
        }
        QCOMPARE(writer.state(), QProcess::Running);
        writer.kill();
        writer.waitForFinished();
    }
};

H5LOUPE_TEST(ChangingFileTest)
#include "changing_file_test.moc"
