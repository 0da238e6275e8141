#include "tests/analysis/spoiling.h"

#include <map>
#include <random>

using namespace h5loupe;
using namespace h5loupe::browse;
using namespace h5loupe::diagnosis;
using namespace h5loupe::scan;

class DamageTest : public QObject
{
    Q_OBJECT

    static void addRows(const QString& format, const QString& owner, std::initializer_list<StructureKind> kinds)
    {
        for (const StructureKind kind : kinds)
            QTest::newRow(qPrintable(format + ' ' + owner + ' ' + QString::fromStdString(std::string(infoOf(kind).id))))
                << format << owner << int(kind);
    }

    static void addChecksummedStructures()
    {
        using enum StructureKind;
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("owner");
        QTest::addColumn<int>("kind");
        addRows("latest", "/group",
                {BTree2Header, BTree2Internal, BTree2Leaf, FractalHeapHeader, FractalHeapIndirectBlock,
                 FractalHeapDirectBlock});
        addRows("latest", "/tree", {BTree2Header, BTree2Internal, BTree2Leaf});
        addRows(
            "latest", "/growing",
            {ExtensibleArrayHeader, ExtensibleArrayIndexBlock, ExtensibleArraySuperBlock, ExtensibleArrayDataBlock});
        addRows("latest", "/fixed", {FixedArrayHeader, FixedArrayDataBlock, FixedArrayPage});
    }

    static void verifyLoss(const test::Spoilt& spoilt, const Finding& finding, const QString& owner)
    {
        const QStringList failures = spoilt.libraryFailures(owner);
        QVERIFY(!failures.isEmpty());
        QCOMPARE(finding.object.path, owner.toStdString());
        QCOMPARE((owner == "/group" ? finding.loss.links : finding.loss.chunks).value_or(walk::LossCount()).count,
                 std::uint64_t(failures.size()));
        if (owner != "/group") {
            const std::string first = failures.front().mid(1).chopped(1).toStdString();
            QVERIFY2(describe(finding.loss.items.at(0)).text().starts_with("elements [" + first + "]"),
                     messageOf(finding).text().c_str());
            return;
        }
        for (const LostItem& item : finding.loss.items) {
            const auto& name = std::get<std::string>(item);
            QVERIFY2(failures.contains(QString::fromStdString(name)), name.c_str());
        }
        // Only damage to the heap takes the names with it.
        if (infoOf(finding.structure->kind).family == format::Family::Index)
            QCOMPARE(qsizetype(finding.loss.items.size()), std::min<qsizetype>(failures.size(), 1000));
    }

private slots:
    void aFlippedBitIsOneFindingThatCanBeMended_data()
    {
        addChecksummedStructures();
        addRows("latest", "/group", {StructureKind::ObjectHeader});
        addRows("latest", "/tree", {StructureKind::ObjectHeader});
    }

    void aFlippedBitIsOneFindingThatCanBeMended()
    {
        QFETCH(QString, format);
        QFETCH(QString, owner);
        QFETCH(int, kind);
        test::Spoilt spoilt(format);
        const ByteRange range = spoilt.find(StructureKind(kind), owner.toStdString());
        spoilt.put(range.start + 17, 1, spoilt.get(range.start + 17, 1) ^ 4);
        const test::Scanned scanned = spoilt.save();
        QVERIFY2(scanned.errors().size() == 1, scanned.report());
        const Finding finding = scanned.errors().front();
        QCOMPARE(finding.code, FindingCode::Checksum);
        QCOMPARE(finding.structure->address.value, range.start.value);
        QCOMPARE(inspect(*scanned.file, *finding.structure).checksum, ChecksumState::Differs);
        QCOMPARE(scanned.scan.objects.size(), spoilt.sound.scan.objects.size());
        VERIFY_NO_COMPLAINT(scanned.checkTiling());
        verifyLoss(spoilt, finding, owner);
        QVERIFY(test::readFile(test::runRemedy(finding, spoilt.path)) ==
                test::readFile(spoilt.sound.file->path().c_str()));
    }

    void aZeroedStructureLosesWhatTheLibraryLoses_data()
    {
        using enum StructureKind;
        addChecksummedStructures();
        addRows("earliest", "/group", {BTree1Node, SymbolTableNode, LocalHeap});
        addRows("earliest", "/tree", {BTree1Node});
    }

    void aZeroedStructureLosesWhatTheLibraryLoses()
    {
        QFETCH(QString, format);
        QFETCH(QString, owner);
        QFETCH(int, kind);
        test::Spoilt spoilt(format);
        const ByteRange range = spoilt.find(StructureKind(kind), owner.toStdString());
        spoilt.fill(range, 0);
        const test::Scanned scanned = spoilt.save();
        QVERIFY2(scanned.errors().size() == 1, scanned.report());
        QCOMPARE(scanned.errors().front().structure->address.value, range.start.value);
        VERIFY_NO_COMPLAINT(scanned.checkTiling());
        verifyLoss(spoilt, scanned.errors().front(), owner);
    }

    void linksSurviveTheirIndexInTheHeap()
    {
        test::Spoilt spoilt("latest");
        spoilt.fill(spoilt.find(StructureKind::BTree2Header, "/group"), 0x55);
        const test::Scanned scanned = spoilt.save();
        const LinkList list = listLinks(*scanned.file, scanned.addressOf("/group"));
        QCOMPARE(list.links.size(), 1500U);
        QVERIFY(list.links.front().isDoubtful && !list.problems.empty());
        QVERIFY(scanned.addressOf("/group/item_0777") == spoilt.sound.addressOf("/group/item_0777"));
    }

    void leavesBeneathALostV1NodeAreReachedThroughSiblings()
    {
        test::Spoilt spoilt("earliest");
        const StructureRef root = partsOf(*spoilt.sound.file, spoilt.sound.addressOf("/tree")).front().ref;
        const StructureRef internal = readIndexNodes(*spoilt.sound.file, {&root, 1}).front().children.front();
        spoilt.fill({internal.address, 64}, 0);
        const test::Scanned scanned = spoilt.save();
        QVERIFY2(scanned.errors().size() == 1, scanned.report());
        verifyLoss(spoilt, scanned.errors().front(), "/tree");
        QCOMPARE(scanned.scan.at(scanned.scan.find(root.context.owner)).members, 4500U);
    }

    void aCutFileHasOneFindingAndOneForEachObjectHit_data()
    {
        QTest::addColumn<QString>("format");
        QTest::newRow("old") << "earliest";
        QTest::newRow("new") << "latest";
    }

    void aCutFileHasOneFindingAndOneForEachObjectHit()
    {
        QFETCH(QString, format);
        test::Spoilt spoilt(format);
        const auto chunks = spoilt.sound.extentsOf(StructureKind::Chunk, "/fixed");
        spoilt.bytes.truncate(qsizetype(chunks.back().bytes.start.value) + 20);
        const test::Scanned scanned = spoilt.save();
        QVERIFY(whyLibraryRefuses(*scanned.file));
        const std::vector<Finding> errors = scanned.errors();
        std::map<std::optional<std::string>, Finding> byObject;
        for (const Finding& finding : scanned.findings(FindingCode::Truncated))
            byObject[finding.object.path] = finding;
        QVERIFY2(errors.size() == byObject.size() && !errors[0].object.path, scanned.report());
        VERIFY_NO_COMPLAINT(scanned.checkTiling());

        const QByteArray wrong = test::runPython(R"(
d = h5py.File(path)['fixed']
def differs(row):
    try: return list(d[row]) != [2 * row + 1, 2 * row + 2]
    except OSError: return True
print(sum(map(differs, range(3000))), end='')
)",
                                                 test::runRemedy(errors[0], spoilt.path))
                                     .out;
        QCOMPARE(byObject["/fixed"].loss.chunks.value().count, wrong.toULongLong());
    }

    void aZeroedTailIsNotAFlood()
    {
        for (const char* format : {"earliest", "latest"}) {
            test::Spoilt spoilt(format);
            const std::uint64_t size = spoilt.bytes.size();
            spoilt.fill({{size / 4}, size - size / 4}, 0);
            const test::Scanned scanned = spoilt.save();
            QVERIFY2(!scanned.errors().empty() && scanned.errors().size() <= 5, scanned.report());
            for (const Finding& finding : scanned.errors())
                QVERIFY2(messageOf(finding).text().find("to its end") != std::string::npos,
                         messageOf(finding).text().c_str());
        }
    }

    void anOverwrittenStretchIsNotAFlood()
    {
        for (const char* format : {"earliest", "latest"}) {
            test::Spoilt spoilt(format);
            std::mt19937 random(1);
            std::generate_n(spoilt.bytes.begin() + 100'000, 50'000, [&] { return char(random()); });
            const test::Scanned scanned = spoilt.save();
            QVERIFY2(!scanned.errors().empty() && scanned.errors().size() <= 10, scanned.report());
        }
    }

    void aBadSuperblockHidesNothing()
    {
        for (const int offset : {1, 30}) {
            test::Spoilt spoilt("latest");
            spoilt.bytes[offset] = char(spoilt.bytes[offset] ^ 0x10);
            const test::Scanned scanned = spoilt.save();
            QVERIFY2(scanned.errors().size() == 1, scanned.report());
            QVERIFY(whyLibraryRefuses(*scanned.file));
            QCOMPARE(scanned.scan.objects.size(), spoilt.sound.scan.objects.size());
            VERIFY_NO_COMPLAINT(test::Scanned(test::runRemedy(scanned.errors().front(), spoilt.path)).checkSound());
        }
    }

    void objectsOutliveTheirNames()
    {
        for (const char filler : {'\0', '\xff'}) {
            test::Spoilt spoilt("earliest");
            const ByteRange names = spoilt.find(StructureKind::LocalHeapData, "/group");
            // Each name takes 16 bytes, after the empty one.
            spoilt.fill({names.start + (8 + 16 * 100), 16 * 200 - 1}, filler);
            const test::Scanned scanned = spoilt.save();
            QVERIFY2(scanned.errors().size() <= 3 && scanned.findings(FindingCode::Signature).size() == 1,
                     scanned.report());
            QCOMPARE(scanned.findings(FindingCode::Signature).front().structure->address.value, names.start.value);
            QCOMPARE(scanned.scan.objects.size(), spoilt.sound.scan.objects.size());
            QVERIFY(scanned.scan.names.size() < 2 * spoilt.sound.scan.names.size());
        }
    }

    void attributesAreCountedAndNamed()
    {
        test::Spoilt spoilt("latest");
        spoilt.fill(spoilt.find(StructureKind::BTree2Header, "/group/item_0000"), 0);
        const test::Scanned scanned = spoilt.save();
        QVERIFY2(scanned.errors().size() == 1 && scanned.report().contains("60 attributes"), scanned.report());
        QCOMPARE(describeObject(*scanned.file, scanned.addressOf("/group/item_0000")).attributes.size(), 60U);
    }
};

H5LOUPE_TEST(DamageTest)
#include "damage_test.moc"
