#include "model/format/btree2/btree2_records.h"
#include "model/format/core/checksum.h"
#include "model/format/message/dataspace.h"
#include "model/format/message/datatype.h"
#include "model/format/message/layout.h"
#include "tests/support/test.h"

using namespace h5loupe::format;

class DecoderTest : public QObject
{
    Q_OBJECT

    Status m_status;
    std::vector<std::uint8_t> m_bytes;

    Cursor over(std::vector<std::uint8_t> bytes, Widths widths = {}, Recorder* recorder = nullptr)
    {
        m_status = {};
        m_bytes = std::move(bytes);
        return {m_bytes, {100}, m_status, widths, recorder};
    }

private slots:
    void lookup3GivesItsAuthorsValues()
    {
        QCOMPARE(lookup3({}), 0xdeadbeefU);
        QCOMPARE(lookup3(asBytes("Four score and seven years ago")), 0x17770551U);
        QCOMPARE(lookup3(asBytes("Four score and seven years ago"), 1), 0xcd628161U);
    }

    void aChangedByteIsFoundAtEveryOffset()
    {
        const std::string whole = "Four score and seven years ago, more";
        for (std::size_t offset = 0; offset < whole.size(); ++offset) {
            std::string spoilt = whole;
            spoilt[offset] = '#';
            std::uint64_t budget = allOnes;
            const auto change = findChangedByte(asBytes(spoilt), lookup3(asBytes(whole)), budget).change;
            QVERIFY(change);
            QCOMPARE(change->offset, offset);
            QCOMPARE(change->value, whole[offset]);
        }
    }

    // libhdf5 cannot write this type: its filtered heaps have IDs too short to hold an address.
    void decodesARecordOfType4()
    {
        Recorder recorder;
        Cursor cursor = over(
            {
                0x00, 0x20, 0x00, 0x00, // address
                0x34, 0x01,             // stored length
                0x01, 0x00, 0x00, 0x00, // filter mask
                0x00, 0x10,             // unfiltered length
            },
            {4, 2}, &recorder);
        const HugeObjectRecord record = decodeHugeObjectRecord(cursor, BTree2Type::DirectFilteredHugeObjects);
        QVERIFY(record.stored == (ByteRange{{0x2000}, 0x134}));
        QCOMPARE(record.filterMask, 1U);
        QCOMPARE(record.size, 4096U);
        QCOMPARE(cursor.remaining(), 0U);
        QVERIFY(recorder.takeFields(StructureKind::ObjectHeader).at(2).bytes == (ByteRange{{106}, 4}));
    }

    void decodesComplexNumbers()
    {
        Cursor cursor = over({
            0x5b, 0x01, 0x00, 0x00, 8,  0, 0, 0,  // version 5, class 11, 8 bytes
            0x11, 0x20, 0x1f, 0x00, 4,  0, 0, 0,  // a little-endian float of 4 bytes
            0,    0,    32,   0,    23, 8, 0, 23, // offset, precision, exponent, mantissa
            127,  0,    0,    0,                  // bias
        });
        QCOMPARE(toText(decodeDatatype(cursor)), "complex of float32");
        QVERIFY(!m_status.fault);
    }

    void aComplexNumberIsTwoPartsOfOneType()
    {
        const auto faultOf = [this](std::uint8_t classBits, std::uint8_t size) {
            Cursor cursor = over({
                0x5b, classBits, 0, 0, size, 0, 0, 0,              // version 5, class 11
                0x10, 0,         0, 0, 4,    0, 0, 0, 0, 0, 32, 0, // an integer of 4 bytes
            });
            decodeDatatype(cursor);
            return m_status.fault.value_or(Fault()).code;
        };
        QCOMPARE(faultOf(0x03, 8), FaultCode::Unsupported);
        QCOMPARE(faultOf(0x01, 4), FaultCode::OutOfRange);
    }

    void decodesLayout5()
    {
        Cursor cursor = over({
            5, 2, 0,                     // version, chunked, flags
            3, 1, 10, 20, 4,             // three sizes of one byte: 10 x 20 elements of 4 bytes
            5, 0, 8,  0,  0, 100, 40,    // a v2 B-tree: node size, split, merge
            0, 0, 0,  0,  1, 0,   0,  0, // its address
        });
        const Layout layout = decodeLayout(cursor);
        QCOMPARE(layout.chunkBytes(), 800U);
        QCOMPARE(layout.index, ChunkIndexType::BTree2);
        QCOMPARE(layout.address.value, std::uint64_t{1} << 32);
    }

    void aNewerVersionIsUnsupportedAndShownAsBytes()
    {
        Recorder recorder;
        Cursor cursor = over({9, 0xaa, 0xbb}, {}, &recorder);
        decodeLayout(cursor);
        QCOMPARE(m_status.fault->code, FaultCode::Unsupported);
        QCOMPARE(recorder.takeFields(StructureKind::ObjectHeader).back().value, "aa bb");
    }

    void aShortMessageNamesTheFieldThatDoesNotFit()
    {
        Cursor cursor = over({2, 1, 0, 1, 7, 0});
        decodeDataspace(cursor);
        QCOMPARE(m_status.fault->detail.text(), "its field \"size\" needs 8 bytes, and only 2 remain");
    }

    void refusesRankAndNestingPastTheLimits()
    {
        Cursor space = over({2, 33, 0, 1});
        decodeDataspace(space);
        QCOMPARE(m_status.fault->code, FaultCode::Limit);

        std::vector<std::uint8_t> sequences;
        for (int level = 0; level < 5000; ++level)
            sequences.insert(sequences.end(), {0x19, 0, 0, 0, 16, 0, 0, 0});
        Cursor type = over(sequences);
        decodeDatatype(type);
        QCOMPARE(m_status.fault->code, FaultCode::Limit);
    }
};

H5LOUPE_TEST(DecoderTest)
#include "decoder_test.moc"
