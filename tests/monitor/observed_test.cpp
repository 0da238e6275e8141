#include "model/hdf5/cold_reader.h"
#include "model/monitor/append_order.h"
#include "model/monitor/recording.h"
#include "tests/monitor/fixtures.h"

using namespace h5loupe;
using format::StructureKind;

namespace
{

enum class Damage { Inside, Signature, Zeroed, HeapSize };

/// Spoils the first `reads` reads of one block. It picks the block by its bytes, not by our recogniser.
struct Spoiling {
    QByteArray signature;
    int reads = 0;
    Damage damage = Damage::Inside;
    std::optional<std::uint64_t> offset;

    bool isWanted(const hdf5::TappedRead& read) const
    {
        const QByteArrayView bytes(read.bytes.data(), static_cast<qsizetype>(read.bytes.size()));
        if (signature == "page")
            return read.type == H5FD_MEM_LHEAP && !bytes.startsWith("FADB") && !bytes.startsWith("EADB");
        // The part with the root's address, which comes in a read of its own.
        if (signature == "super")
            return read.offset <= 40 && read.offset + read.bytes.size() > 40;
        return bytes.startsWith(signature);
    }

    void operator()(const hdf5::TappedRead& read)
    {
        if (!offset && isWanted(read))
            offset = read.offset;
        if (offset != read.offset || reads-- <= 0)
            return;
        if (damage == Damage::Zeroed)
            std::ranges::fill(read.bytes, 0);
        else if (damage == Damage::HeapSize)
            read.bytes[7] ^= 0x20;
        else
            read.bytes[signature == "super" ? 40 - read.offset : damage == Damage::Signature ? 1 : 14] ^= 0x20;
    }
};

monitor::Recording pollOnce(const QString& file, const QString& object, Spoiling& spoiling, unsigned attempts = 15)
{
    hdf5::ColdReader reader(file.toStdString(), attempts, monitor::Clock::now(), std::ref(spoiling));
    if (reader.open())
        std::ignore = reader.read(object.toStdString(), false);
    reader.close();
    monitor::Sample sample;
    reader.drainInto(sample);
    monitor::Recording recording;
    recording.add(sample);
    return recording;
}

QString fileWithSharedMessages()
{
    const QString path = test::scratchPath("shared.h5");
    const hdf5::PropertyList creation(H5Pcreate(H5P_FILE_CREATE), "create");
    H5Pset_shared_mesg_nindexes(creation.id(), 1);
    H5Pset_shared_mesg_index(creation.id(), 0, H5O_SHMESG_ALL_FLAG, 1);
    const hdf5::FileHandle file(H5Fcreate(qPrintable(path), H5F_ACC_TRUNC, creation.id(), H5P_DEFAULT), "create");
    return path;
}

} // namespace

class ObservedTest : public QObject
{
    Q_OBJECT

    QString m_file;

    void addKinds()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("object");
        QTest::addColumn<QByteArray>("signature");
        QTest::addColumn<int>("slot");
        // Where libhdf5 itself counts it, or -1.
        QTest::addColumn<int>("reportedIn");
        QTest::addColumn<QString>("owner");
        const auto add = [&](const char* signature, int slot, int reportedIn, const char* object, const char* owner) {
            QTest::addRow("%s of %s", signature, object) << (slot == 10 ? fileWithSharedMessages() : m_file) << object
                                                         << QByteArray(signature) << slot << reportedIn << owner;
        };
        add("OHDR", 0, 1, "/array", "/");
        add("OCHK", 1, 1, "/array", "/");
        add("BTHD", 2, -1, "/tree", "/tree");
        add("BTIN", 3, -1, "/tree", "/tree");
        add("BTLF", 4, -1, "/tree", "/tree");
        add("BTHD", 2, -1, "/dense/member 0399", "/dense");
        add("BTIN", 3, -1, "/dense/member 0399", "/dense");
        add("BTLF", 4, -1, "/dense/member 0399", "/dense");
        add("FRHP", 5, 1, "/dense/member 0399", "/dense");
        add("FHDB", 6, 0, "/dense/member 0399", "/dense");
        add("FHIB", 7, 1, "/dense/member 0399", "/dense");
        add("SMTB", 10, 1, "/", "");
        add("EAHD", 12, 1, "/array", "/array");
        add("EAIB", 13, 1, "/array", "/array");
        add("EASB", 14, -1, "/array", "/array");
        add("EADB", 15, 0, "/array", "/array");
        add("page", 16, 0, "/paged", "/paged");
        add("FAHD", 17, 1, "/fixed", "/fixed");
        add("FADB", 18, 0, "/fixed", "/fixed");
        add("page", 19, 0, "/fixed", "/fixed");
        add("super", 20, -1, "/array", "");
    }

private slots:
    void initTestCase() { m_file = test::fileOfAllKinds("kinds.h5"); }

    void exactRetriesLandInTheirKindAndBin_data() { addKinds(); }
    void exactRetriesLandInTheirKindAndBin()
    {
        QFETCH(QString, file);
        QFETCH(QString, object);
        QFETCH(QByteArray, signature);
        QFETCH(int, slot);
        QFETCH(int, reportedIn);
        QFETCH(QString, owner);
        for (const Damage damage : {Damage::Inside, Damage::Signature, Damage::Zeroed}) {
            for (const auto& [reads, bin] : {std::pair(1, 0), {9, 0}, {10, 1}, {14, 1}}) {
                Spoiling spoiling{signature, reads, damage};
                const monitor::Recording recording = pollOnce(file, object, spoiling);
                QCOMPARE(recording.failedReads(), 0U);
                QCOMPARE(recording.observed.total(), 1U);
                QCOMPARE(recording.observed.counts[slot][bin], 1U);
                QCOMPARE(recording.reported.bins, 2U);
                QCOMPARE(recording.reported.total(), reportedIn < 0 ? 0U : 1U);
                QVERIFY(reportedIn < 0 || recording.reported.counts[reportedIn][bin] == 1);
                QCOMPARE(static_cast<int>(monitor::allSlots()[slot].countedIn.value_or(-1)), reportedIn);

                const monitor::Event event = recording.events.list().at(0).event;
                QCOMPARE(event.attempts, reads + 1U);
                QCOMPARE(event.address.value, signature == "super" ? 0 : *spoiling.offset);
                QCOMPARE(QString::fromStdString(event.owner), owner);
                QVERIFY(event.duration.count() > 0);
            }
        }
    }

    void aBlockThatStaysBadIsAFailedRead_data() { addKinds(); }
    void aBlockThatStaysBadIsAFailedRead()
    {
        QFETCH(QString, file);
        QFETCH(QString, object);
        QFETCH(QByteArray, signature);
        QFETCH(int, slot);
        for (const unsigned attempts : {1U, 12U}) {
            for (const Damage damage : {Damage::Inside, Damage::Signature}) {
                Spoiling spoiling{signature, 1000, damage};
                const monitor::Recording recording = pollOnce(file, object, spoiling, attempts);
                QCOMPARE(recording.failed.size(), 1U);
                QCOMPARE(recording.failed.begin()->first, monitor::allSlots()[slot].kind);
                QCOMPARE(recording.events.list().at(0).event.attempts, attempts);
                QCOMPARE(recording.observed.total() + recording.reported.total(), 0U);
            }
        }
    }

    void aTornSizeIsStillOneLoad()
    {
        Spoiling spoiling{"FRHP", 3, Damage::HeapSize};
        const monitor::Recording recording = pollOnce(m_file, "/dense/member 0399", spoiling);
        QCOMPARE(recording.reported.counts[1][0], 1U);
        QCOMPARE(recording.observed.counts[5][0], 1U);
        QCOMPARE(recording.events.list().at(0).event.attempts, 4U);
    }

    void aLostSignatureIsAFailedSuperblock()
    {
        Spoiling spoiling{"\x89HDF", 1000, Damage::Signature};
        const monitor::Recording recording = pollOnce(m_file, "/", spoiling);
        QVERIFY(recording.failedReads() == 1 && recording.failed.contains(StructureKind::Superblock));
    }

    void soundReadsCountNothing()
    {
        for (const char* object : {"/array", "/paged", "/fixed", "/tree", "/dense", "/dense/member 0001", "/missing"}) {
            Spoiling none;
            QVERIFY(pollOnce(m_file, object, none).events.list().empty());
        }
    }

    void kindsThatNoReaderLoadsAreRecognisedToo()
    {
        for (const auto& [signature, kind] : {std::pair("FSHD", StructureKind::FreeSpaceHeader),
                                              {"FSSE", StructureKind::FreeSpaceSections},
                                              {"SMLI", StructureKind::SharedMessageList}}) {
            monitor::ReadTracker tracker(27);
            for (const char* rest : {"bad", "bad", "god"}) {
                const std::string block = std::string(signature) + rest;
                const std::vector<std::uint8_t> bytes(block.begin(), block.end());
                tracker.noteRead({monitor::AllocationClass::Header, {64}, bytes}, {});
            }
            tracker.endCall(false, {});
            QVERIFY(tracker.takeEvents() ==
                    std::vector<monitor::Event>({{.kind = kind, .address = {64}, .attempts = 3}}));
        }
    }

    void addressesCountFromTheSuperblock()
    {
        const QString path = test::scratchPath("user-block.h5");
        test::runPython("with h5py.File(path, 'w', libver=('v110', 'v110'), userblock_size=1024) as f:\n"
                        "    f.create_dataset('rows', data=[1, 2], maxshape=(None,))",
                        path);
        Spoiling spoiling{"EAHD", 2};
        QCOMPARE(pollOnce(path, "/rows", spoiling).events.list().at(0).event.address.value,
                 static_cast<std::uint64_t>(test::readFile(path).indexOf("EAHD") - 1024));
    }

    void theLastWrittenChunkIsFoundInADatasetSizedAhead()
    {
        const monitor::AppendOrder order({6, 1000}, {4, 10}, 1);
        QCOMPARE(order.size(), 200U);
        QCOMPARE(order.offsetOf(5), std::vector<std::uint64_t>({4, 20}));
        for (std::uint64_t written = 0; written <= order.size(); ++written)
            QCOMPARE(*countWrittenChunks(order, [&](std::uint64_t position) { return position < written; }), written);
    }
};

H5LOUPE_TEST(ObservedTest)
#include "observed_test.moc"
