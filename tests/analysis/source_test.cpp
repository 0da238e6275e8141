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
        const StructureRef ref =
            findStructure(*copy.sound.file, copy.sound.scan, *copy.sound.scan.extentAt(leaf.start), leaf.start);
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

    void aBadSectorAnywhereIsAReadErrorAndNothingElse()
    {
        for (const char* format : {"earliest", "latest"}) {
            const test::Spoilt copy(format);
            std::map<std::pair<StructureKind, bool>, ByteRange> examples;
            for (const scan::Extent& extent : copy.sound.scan.extents) {
                if (isMetadata(infoOf(extent.kind).family) && extent.kind != StructureKind::Superblock)
                    examples[{extent.kind, extent.owner == scan::ObjectIndex::Root}] = extent.bytes;
            }
            QVERIFY(examples.size() > 6);
            for (const auto& [kind, bytes] : examples) {
                for (const std::uint64_t offset : {0, 5, 15}) {
                    const auto source = std::make_shared<test::MemorySource>(copy.bytes);
                    source->badRanges = {{bytes.start.value + offset, 1}};
                    const auto file = format::openFile(source).value();
                    const CheckedScan scan = *checkFile(*file);
                    const std::string report = findingsReport(*file, scan);
                    QVERIFY2(countCauses(scan.findings, Severity::Error) == 1 &&
                                 scan.findings.front().code == FindingCode::ReadError,
                             report.c_str());
                    QVERIFY2(report.find("from " + toText(bytes.start + offset) + ": Input/output error") !=
                                 std::string::npos,
                             report.c_str());
                    QVERIFY(std::get<ByHand>(scan.findings.front().remedy) == ByHand::RescueDisk);
                }
            }
        }
    }

    void aBadSectorAtTheStartIsNamed()
    {
        const auto source = std::make_shared<test::MemorySource>(test::Spoilt("latest").bytes);
        for (const std::uint64_t offset : {0, 5, 10, 40}) {
            source->badRanges = {{offset, 1}};
            const std::string message = format::openFile(source).error().message;
            QVERIFY2(message.ends_with("Input/output error."), message.c_str());
        }
    }

    void aBadSectorAmongStringsIsNamed()
    {
        const QString path = test::scratchPath("strings.h5");
        test::runPython("with h5py.File(path, 'w') as f: f['s'] = np.array(['x' * 500] * 400, h5py.string_dtype())",
                        path);
        const auto source = std::make_shared<test::MemorySource>(test::readFile(path));
        source->badRanges = {{source->bytes.lastIndexOf("GCOL"), 512}};
        QCOMPARE(checkFile(*format::openFile(source).value())->findings.at(0).code, FindingCode::ReadError);
    }

    void rawBytesLeaveOutOnlyTheBadPage()
    {
        const auto source = std::make_shared<test::MemorySource>(test::Spoilt("latest").bytes);
        source->badRanges = {{8192, 4096}};
        const format::RawBytes raw = format::openFile(source).value()->bytesAt({{100}, 20000});
        QVERIFY(!raw.failureAt({8191}) && raw.failureAt({8192}) && raw.failureAt({12287}) && !raw.failureAt({12288}));
        QCOMPARE(QByteArray(reinterpret_cast<const char*>(&raw.bytes[12188]), 7812), source->bytes.mid(12288, 7812));
    }

    void aFileCutDuringTheScanIsReportedAsItIsNow()
    {
        const test::Spoilt copy("latest");
        for (const std::uint64_t left : {std::uint64_t(copy.bytes.size() / 2), std::uint64_t{0}}) {
            const auto source = std::make_shared<test::MemorySource>(copy.bytes);
            const auto file = format::openFile(source).value();
            source->bytes.truncate(qsizetype(left));
            const CheckedScan scan = *checkFile(*file);
            QVERIFY(scan.hasChanged);
            QCOMPARE(scan.findings.at(0).code, FindingCode::Truncated);
            const auto shrunk = std::ranges::find_if(scan.findings, [](const Finding& finding) {
                return std::holds_alternative<ShrunkFile>(finding.cause);
            });
            QCOMPARE(std::get<ShrunkFile>(shrunk->cause).bytesAfter, left);
            if (left > 0) {
                QCOMPARE(std::get<CutFile>(scan.findings.at(0).cause).bytes, left);
                QCOMPARE(scan.space.fileBytes, left);
            }
        }
    }
};

H5LOUPE_TEST(SourceTest)
#include "model/scan/place.h"
#include "source_test.moc"
#include <map>
