#include "model/format/file/open_file.h"
#include "tests/analysis/spoiling.h"
#include "tests/support/memory_source.h"

using namespace h5loupe;
using namespace h5loupe::diagnosis;

class SourceTest : public QObject
{
    Q_OBJECT

private slots:
    void aFileInMemoryScansAsOnDisk()
    {
        for (const char* format : {"earliest", "latest"}) {
            const test::Spoilt copy(format);
            const auto source = std::make_shared<test::MemorySource>(copy.bytes);
            const CheckedScan scan = *checkFile(*format::openFile(source).value());
            QCOMPARE(scan.objects.size(), copy.sound.scan.objects.size());
            QVERIFY(scan.space.byKind == copy.sound.scan.space.byKind);
            QVERIFY(source->largestBatch > 1);
        }
    }

    void aFailedReadIsNotTheEndOfTheFile()
    {
        const test::Spoilt copy("latest");
        const ByteRange leaf = copy.find(StructureKind::BTree2Leaf, "/group");
        const StructureRef ref = findStructure(*copy.sound.file, copy.sound.scan, *copy.sound.scan.extentAt(leaf.start), leaf.start);
        const auto source = std::make_shared<test::MemorySource>(copy.bytes);
        const auto file = format::openFile(source).value();

        source->badRanges = {{leaf.start.value + 20, 1}};
        QCOMPARE(browse::inspect(*file, ref).fault.value().code, FaultCode::ReadFailed);
        source->badRanges = {{leaf.end().value, 4096}};
        QVERIFY(!browse::inspect(*file, ref).fault);

        source->badRanges.clear();
        source->bytes.truncate(leaf.start.value + 20);
        QCOMPARE(browse::inspect(*format::openFile(source).value(), ref).fault.value().code, FaultCode::Truncated);
    }
};

H5LOUPE_TEST(SourceTest)
#include "source_test.moc"
