// Faults that no checksum shows: those of v1 structures, and those that a faulty writer has sealed.

#include "model/browse/inspection.h"
#include "tests/analysis/spoiling.h"

using namespace h5loupe;
using namespace h5loupe::browse;
using namespace h5loupe::diagnosis;
using namespace h5loupe::scan;
using test::Spoilt;

class InvariantTest : public QObject
{
    Q_OBJECT

    // The layout of /tree's v1 nodes, and of /group's v2 nodes.
    static constexpr std::uint64_t firstKey = 24;
    static constexpr std::uint64_t keyBytes = 32;
    static constexpr std::uint64_t entryBytes = keyBytes + 8;
    static constexpr std::uint64_t recordBytes = 11;

    static IndexNode nodeAt(const Spoilt& spoilt, std::string_view owner, std::initializer_list<std::size_t> way)
    {
        const File& file = *spoilt.sound.file;
        const StructureRef top = partsOf(file, spoilt.sound.addressOf(owner)).front().ref;
        IndexNode node = readIndexNodes(file, {&top, 1}).front();
        for (const std::size_t child : way)
            node = readIndexNodes(file, {&node.children.at(child), 1}).front();
        return node;
    }

    static void expectOne(const Spoilt& spoilt, FindingCode code, Address address, const char* words)
    {
        const test::Scanned scanned = spoilt.save();
        const std::vector<Finding> errors = scanned.errors();
        QVERIFY2(errors.size() == 1 && errors[0].code == code && errors[0].structure->address == address &&
                     errors[0].object.path && messageOf(errors[0]).text().find(words) != std::string::npos,
                 scanned.report());
        VERIFY_NO_COMPLAINT(scanned.checkTiling());
    }

    static void expectOnlyUnsupported(const Spoilt& spoilt)
    {
        const test::Scanned scanned = spoilt.save();
        QVERIFY2(scanned.errors().empty() && scanned.findings(FindingCode::Unsupported).size() == 1, scanned.report());
    }

    static void expectLossAsLibrary(const Spoilt& spoilt, const char* owner)
    {
        const Finding error = spoilt.save().errors().at(0);
        QCOMPARE(error.loss.links.value_or(walk::LossCount()).count +
                     error.loss.chunks.value_or(walk::LossCount()).count,
                 std::uint64_t(spoilt.libraryFailures(owner).size()));
    }

private slots:
    void v1KeysOutOfOrder()
    {
        Spoilt spoilt("earliest");
        const Address leaf = nodeAt(spoilt, "/tree", {0, 3}).ref.address;
        spoilt.put(leaf + (firstKey + 5 * entryBytes + 8), 8, 80);
        expectOne(spoilt, FindingCode::BTreeInvariant, leaf, "out of order");
    }

    void v1SiblingLink()
    {
        for (const std::uint64_t side : {8, 16}) {
            Spoilt spoilt("earliest");
            const Address leaf = nodeAt(spoilt, "/tree", {0, 3}).ref.address;
            spoilt.put(leaf + side, 8, 4096);
            expectOne(spoilt, FindingCode::BTreeInvariant, leaf, "sibling");
        }
    }

    void v1Level()
    {
        for (const auto& way : {std::initializer_list<std::size_t>{}, {0}, {0, 3}}) {
            Spoilt spoilt("earliest");
            const Address node = nodeAt(spoilt, "/tree", way).ref.address;
            spoilt.put(node + 5, 1, 7);
            expectOne(spoilt, FindingCode::BTreeInvariant, node, "level");
        }
    }

    void v1EntryCount()
    {
        for (const auto& [count, words] : {std::pair{900, "room for 64"}, {10, "keys"}}) {
            Spoilt spoilt("earliest");
            const Address leaf = nodeAt(spoilt, "/tree", {0, 3}).ref.address;
            spoilt.put(leaf + 6, 2, count);
            expectOne(spoilt, FindingCode::BTreeInvariant, leaf, words);
        }
    }

    void v1RootThatCountsTooFew()
    {
        for (const int count : {0, 1}) {
            for (const char* owner : {"/tree", "/group"}) {
                Spoilt spoilt("earliest");
                const Address root = nodeAt(spoilt, owner, {}).ref.address;
                spoilt.put(root + 6, 2, count);
                expectOne(spoilt, FindingCode::BTreeInvariant, root, "children that it holds");
                expectLossAsLibrary(spoilt, owner);
            }
        }
    }

    void v1RootThatClaimsToBeALeaf()
    {
        Spoilt spoilt("earliest");
        const Address root = nodeAt(spoilt, "/tree", {}).ref.address;
        spoilt.put(root + 5, 1, 0);
        expectOne(spoilt, FindingCode::BTreeInvariant, root, "its level is 0");
    }

    void v1Cycle()
    {
        Spoilt spoilt("earliest");
        const Address node = nodeAt(spoilt, "/tree", {0}).ref.address;
        spoilt.put(node + (firstKey + 2 * entryBytes + keyBytes), 8, nodeAt(spoilt, "/tree", {}).ref.address.value);
        expectOne(spoilt, FindingCode::Cycle, node, "already");
    }

    void v1AddressOutOfRange()
    {
        for (const auto& way : {std::initializer_list<std::size_t>{0}, {0, 3}}) {
            Spoilt spoilt("earliest");
            const Address node = nodeAt(spoilt, "/tree", way).ref.address;
            spoilt.put(node + (firstKey + keyBytes + 5), 1, 1);
            expectOne(spoilt, FindingCode::OutOfRange, node, "past the end");
        }
    }

    void v1PointerIntoSomethingElse()
    {
        Spoilt spoilt("earliest");
        const Address wrong = spoilt.sound.addressOf("/fixed") + 200;
        spoilt.put(nodeAt(spoilt, "/tree", {0}).ref.address + (firstKey + keyBytes), 8, wrong.value);
        expectOne(spoilt, FindingCode::Signature, wrong, "object header of /fixed lies there");
    }

    void chunkOverMetadata()
    {
        Spoilt spoilt("earliest");
        const Address header = spoilt.sound.addressOf("/fixed");
        spoilt.put(nodeAt(spoilt, "/tree", {0, 3}).ref.address + (firstKey + keyBytes), 8, header.value + 16);
        expectOne(spoilt, FindingCode::Overlap, header + 16, "object header of /fixed");
        QCOMPARE(spoilt.save().errors().front().loss.chunks.value().count, 1U);
    }

    void symbolNodeNamesAndTargets()
    {
        Spoilt names("earliest");
        const Address node = names.find(StructureKind::SymbolTableNode, "/group").start;
        names.put(node + 8, 8, 8);
        expectOne(names, FindingCode::BTreeInvariant, node, "does not sort");

        Spoilt count("earliest");
        count.put(node + 6, 2, 2);
        expectOne(count, FindingCode::BTreeInvariant, node, "parent's key");

        Spoilt target("earliest");
        target.put(node + 16, 8, std::uint64_t{1} << 50);
        expectOne(target, FindingCode::OutOfRange, node, "1 link");
    }

    void headerContinuationCycle()
    {
        Spoilt spoilt("earliest");
        const ByteRange chunk = spoilt.find(StructureKind::ObjectHeaderContinuation, "/group/item_0000");
        spoilt.put(chunk.start, 2, 0x10);
        spoilt.put(chunk.start + 8, 8, chunk.start.value);
        spoilt.put(chunk.start + 16, 8, chunk.size);
        expectOne(spoilt, FindingCode::Cycle, chunk.start, "been before");
    }

    void v2RecordsOutOfOrder()
    {
        Spoilt spoilt("latest");
        const IndexNode leaf = nodeAt(spoilt, "/group", {0, 0, 1});
        char* records = spoilt.bytes.data() + leaf.ref.address.value + 6;
        std::swap_ranges(records, records + recordBytes, records + recordBytes);
        spoilt.reseal({leaf.ref.address, 6 + leaf.records * recordBytes});
        expectOne(spoilt, FindingCode::BTreeInvariant, leaf.ref.address, "out of order");
    }

    void v2NameHash()
    {
        Spoilt spoilt("latest");
        const IndexNode leaf = nodeAt(spoilt, "/group", {0, 0, 1});
        spoilt.put(leaf.ref.address + 6, 4, spoilt.get(leaf.ref.address + 6, 4) + 1);
        spoilt.reseal({leaf.ref.address, 6 + leaf.records * recordBytes});
        expectOne(spoilt, FindingCode::BTreeInvariant, leaf.ref.address, "hashes to");
        expectLossAsLibrary(spoilt, "/group");
    }

    void v2HeaderValues_data()
    {
        QTest::addColumn<int>("offset");
        QTest::addColumn<int>("value");
        QTest::addColumn<bool>("blamesHeader");
        QTest::newRow("counts") << 26 << 1499 << true;
        QTest::newRow("room for") << 24 << 300 << true;
        QTest::newRow("depth") << 12 << 0 << false;
        QTest::newRow("its parent says") << 24 << 5 << false;
    }

    void v2HeaderValues()
    {
        QFETCH(int, offset);
        QFETCH(int, value);
        QFETCH(bool, blamesHeader);
        Spoilt spoilt("latest");
        const IndexNode header = nodeAt(spoilt, "/group", {});
        spoilt.put(header.ref.address + offset, 2, value);
        spoilt.reseal({header.ref.address, 34});
        expectOne(spoilt, FindingCode::BTreeInvariant, blamesHeader ? header.ref.address : header.children[0].address,
                  QTest::currentDataTag());
    }

    void v2LeafThatItsParentMiscounts()
    {
        for (const int error : {-3, 1}) {
            Spoilt spoilt("latest");
            const IndexNode node = nodeAt(spoilt, "/group", {0, 0});
            const Address count = node.ref.address + (6 + node.records * recordBytes + 8);
            spoilt.put(count, 1, spoilt.get(count, 1) + error);
            spoilt.reseal({node.ref.address, 6 + node.records * recordBytes + (node.records + 1) * 9});
            expectOne(spoilt, FindingCode::BTreeInvariant, node.children[0].address, "its parent says");
            expectLossAsLibrary(spoilt, "/group");
        }
    }

    void v2DepthPastTheLimit()
    {
        Spoilt spoilt("latest");
        const Address header = nodeAt(spoilt, "/group", {}).ref.address;
        spoilt.put(header + 12, 2, 60000);
        spoilt.reseal({header, 34});
        expectOne(spoilt, FindingCode::Limit, header, "limit is 64");
    }

    void v2Cycle()
    {
        Spoilt spoilt("latest");
        const IndexNode node = nodeAt(spoilt, "/group", {0, 0});
        const Address pointers = node.ref.address + (6 + node.records * recordBytes);
        spoilt.put(pointers, 8, node.ref.address.value);
        spoilt.reseal({node.ref.address, 6 + node.records * recordBytes + (node.records + 1) * 9});
        expectOne(spoilt, FindingCode::Cycle, node.ref.address, "already");
    }

    void aNameIndexOlderThanItsHeap()
    {
        Spoilt spoilt("latest");
        const Address header = nodeAt(spoilt, "/group", {}).ref.address;
        spoilt.fill({header + 12, 2}, 0);
        spoilt.fill({header + 16, 8}, '\xff');
        spoilt.fill({header + 24, 10}, 0);
        spoilt.reseal({header, 34});
        expectOne(spoilt, FindingCode::BTreeInvariant, header, "its heap 1,500 objects");
        expectLossAsLibrary(spoilt, "/group");
    }

    void anExtensibleArrayThatEndsEarly()
    {
        Spoilt spoilt("latest");
        const Address header = spoilt.find(StructureKind::ExtensibleArrayHeader, "/growing").start;
        spoilt.put(header + 44, 8, 470);
        spoilt.reseal({header, 68});
        expectOne(spoilt, FindingCode::BTreeInvariant, header, "[470, 0] lies past");
        expectLossAsLibrary(spoilt, "/growing");
    }

    void aFixedArrayOfTheWrongSize()
    {
        Spoilt spoilt("latest");
        const Address header = spoilt.find(StructureKind::FixedArrayHeader, "/fixed").start;
        spoilt.put(header + 8, 8, 2048);
        spoilt.reseal({header, 24});
        expectOne(spoilt, FindingCode::BTreeInvariant, header, "needs 3,000");
    }

    void unknownFlagBitsAreAWarning_data()
    {
        QTest::addColumn<QString>("object");
        QTest::addColumn<QString>("message");
        for (const char* message : {"link info", "group info"})
            QTest::newRow(message) << "/group" << message;
        for (const char* message : {"", "fill value", "layout"})
            QTest::newRow(message) << "/fixed" << message;
    }

    void unknownFlagBitsAreAWarning()
    {
        QFETCH(QString, object);
        QFETCH(QString, message);
        Spoilt spoilt("latest");
        const Inspection header =
            inspect(*spoilt.sound.file, objectHeaderRef(spoilt.sound.addressOf(object.toStdString())));
        const auto& fields =
            message.isEmpty() ? header.fields : test::fieldNamed(header.fields, message.toStdString())->children;
        const Address flags = test::fieldNamed(fields, "flags")->bytes.start;
        spoilt.put(flags, 1, spoilt.get(flags, 1) | 0x80);
        spoilt.reseal({header.bytes.start, header.bytes.size - 4});
        expectOnlyUnsupported(spoilt);
    }

    void aHeapBlockOfAnUnknownVersionIsOneWarning()
    {
        Spoilt spoilt("latest");
        const ByteRange block = spoilt.find(StructureKind::FractalHeapIndirectBlock, "/group");
        spoilt.put(block.start + 4, 1, 1);
        spoilt.reseal({block.start, block.size - 4});
        expectOnlyUnsupported(spoilt);
    }

    void aNamedTypeOfAnUnknownVersionIsOneWarning()
    {
        const QString path = test::scratchPath("named.h5");
        test::runPython(R"(
with h5py.File(path, 'w', libver='latest') as f:
    f['type'] = np.dtype('i4')
    for name in ('first', 'second'): f.create_dataset(name, (3,), f['type'])
)",
                        path);
        const test::Scanned sound(path);
        Spoilt spoilt(sound);
        const ByteRange header = spoilt.find(StructureKind::ObjectHeader, "/type");
        spoilt.put(header.start + 4, 1, 3);
        spoilt.reseal({header.start, header.size - 4});
        expectOnlyUnsupported(spoilt);
    }

    void anUnknownMessageIsAWarning()
    {
        Spoilt spoilt("earliest");
        const auto fields = inspect(*spoilt.sound.file, objectHeaderRef(spoilt.sound.addressOf("/tree"))).fields;
        spoilt.put(test::fieldNamed(fields, "fill value")->bytes.start, 2, 0x77);
        expectOnlyUnsupported(spoilt);
    }
};

H5LOUPE_TEST(InvariantTest)
#include "invariant_test.moc"
