#include "model/browse/object.h"
#include "model/format/file/open_file.h"
#include "model/hdf5/handle.h"
#include "model/values/dataset_values.h"
#include "model/values/numbers.h"
#include "model/values/stored_targets.h"
#include "tests/support/memory_source.h"
#include "tests/support/test.h"

#include <cmath>

using namespace h5loupe;

class DatasetValuesTest : public QObject
{
    Q_OBJECT

    QByteArray m_sound;
    std::shared_ptr<test::MemorySource> m_source;
    std::shared_ptr<const File> m_file;

    Address addressOf(std::string_view path)
    {
        if (!m_file)
            m_file = format::openFile(m_source).value();
        return browse::resolvePath(*m_file, path).value();
    }

    std::shared_ptr<const values::DatasetValues> open(std::string_view path)
    {
        const Address object = addressOf(path);
        return values::DatasetValues::open(*m_file, object).value();
    }

    values::Values read(std::string_view path, std::string_view selection = {})
    {
        const auto dataset = open(path);
        return dataset->read(values::parseSelection(selection, dataset->shape()).value()).value();
    }

    /// Each element of one byte as its digit, or as "-" if absent, "B" if bad and "?" if unreadable.
    static QByteArray picture(const values::Values& values)
    {
        QByteArray marks;
        for (std::uint64_t position = 0; position < values.count(); ++position) {
            const values::Gap* gap = values.gapAt(position);
            marks += !gap                                     ? static_cast<char>('0' + values.at(position)[0] % 10)
                     : gap->kind() == values::GapKind::Absent ? '-'
                     : gap->kind() == values::GapKind::Bad    ? 'B'
                                                              : '?';
        }
        return marks;
    }

    /// The bytes 0 to 9 with `mark` added, which the script gives one dataset.
    qsizetype placeOf(char mark) const
    {
        return m_sound.indexOf(QByteArray(1, mark) + char(mark + 1) + char(mark + 2) + char(mark + 3));
    }

    std::vector<double> numbersOf(std::string_view path)
    {
        const values::Values values = read(path);
        std::vector<double> numbers(values.count());
        values::toDoubles(open(path)->type(), values.bytes, numbers);
        return numbers;
    }

private slots:
    void initTestCase()
    {
        const QString path = test::scratchPath("values.h5");
        test::runPython(R"(
def stored_as(f, name, stored, values):
    dataset = h5py.h5d.create(f.id, name, stored, h5py.h5s.create_simple(values.shape))
    dataset.write(h5py.h5s.ALL, h5py.h5s.ALL, values)

ten = np.arange(10, dtype="u1")
with h5py.File(path, "w", libver="earliest") as f:
    f.create_dataset("tree", data=np.arange(200, dtype="u1") % 10, chunks=(1,))
    f.create_dataset("checked", (12,), "u1", chunks=(4,), fletcher32=True, fillvalue=7)[:8] = ten[:8] + 210
    d = f.create_dataset("unknown", (6,), "u1", chunks=(2,), compression=32020, allow_unknown_filter=True)
    d.id.write_direct_chunk((0,), b"??")
    d.id.write_direct_chunk((2,), b"\4\5", filter_mask=1)
    d.id.write_direct_chunk((4,), b"??")
    f.create_dataset("vast", (2**31, 2**31), "u1", chunks=(4, 4), compression="gzip")[-1, -2] = 5
    f["wide"] = np.zeros((2000, 500), "u1")
    f.create_dataset("wide chunk", data=f["wide"], chunks=(2000, 500))
    f.create_dataset("external", (4,), "u1", external=[("values.bin", 0, 4)])
    f["halves"] = np.arange(2**17).astype("u2").view("f2").astype(">f2")
    f["halves wanted"] = f["halves"][:].astype("f8")
    f["long"] = np.array([-2.5, 1e300], np.longdouble)
    f["enum"] = np.array([-3, 7], h5py.enum_dtype({"a": -3, "b": 7}, ">i2"))
    wide = h5py.h5t.STD_I64BE.copy()
    wide.set_size(16)
    wide.set_precision(128)
    stored_as(f, b"int128", wide, np.array([-5, 2**62]))
    f["references"] = np.array([f["tree"].ref, h5py.Reference()], h5py.ref_dtype)
    f["region"] = np.array([f["wide"].regionref[1:3]], h5py.regionref_dtype)
    f.create_dataset("lists", (1,), h5py.vlen_dtype(h5py.ref_dtype))[0] = np.array([f["wide"].ref, f["tree"].ref], h5py.ref_dtype)
    f.create_dataset("blob", (1,), h5py.vlen_dtype("u1"))[0] = np.frombuffer(b"\x08\x60" + bytes(7) + b"\4\0unit", "u1")
    f["plain"] = np.concatenate([np.zeros(5000, "u1"), ten + 230])
)",
                        path);
        m_sound = test::readFile(path);
    }

    void init()
    {
        m_source = std::make_shared<test::MemorySource>(m_sound);
        m_file.reset();
    }

    void aBadChunkMarksOnlyItsOwnElements()
    {
        QCOMPARE(picture(read("checked")), "01234567----");
        m_source->bytes[placeOf(char(214))] = 0;
        const values::Values values = read("checked", "::-1");
        QCOMPARE(picture(values), "----BBBB3210");
        QCOMPARE(values.at(0)[0], 7);
        QCOMPARE(values.gaps.at(1).elements, 4U);
        QCOMPARE(toPhrase(values.gaps.at(1)).text(),
                 "The chunk at [4] is bad: its Fletcher-32 checksum does not match.");
    }

    void anUnknownFilterHidesOnlyTheChunksThatUseIt()
    {
        const values::Values values = read("unknown");
        QCOMPARE(picture(values), "??45??");
        QCOMPARE(values.gaps.size(), 1U);
        QCOMPARE(values.gaps[0].chunks, 2U);
    }

    void aDamagedNodeIsNotTakenForUnwrittenChunks_data()
    {
        QTest::addColumn<int>("offset");
        // A leaf has 24 bytes before its keys, and each key and child take 32, with the chunk's offset at 8.
        QTest::newRow("signature") << 0;
        QTest::newRow("key") << 24 + 32 * 5 + 8;
    }

    void aDamagedNodeIsNotTakenForUnwrittenChunks()
    {
        QFETCH(int, offset);
        const qsizetype leaf = m_sound.indexOf(QByteArray("TREE\1\0", 6));
        const int chunks = static_cast<std::uint8_t>(m_sound[leaf + 6]);
        m_source->bytes.replace(leaf + offset, 2, "\x40\0", 2);
        const QByteArray marks = picture(read("tree"));
        QCOMPARE(marks.count('B'), chunks);
        for (int index = 0; index < marks.size(); ++index)
            QVERIFY(marks[index] == 'B' || marks[index] == '0' + index % 10);
    }

    void aCutFileLosesOnlyWhatLayBehindTheCut()
    {
        m_source->bytes.truncate(placeOf(char(230)) + 6);
        const values::Values values = read("plain", "-10:");
        QCOMPARE(picture(values), "012345BBBB");
        QCOMPARE(std::get<Fault>(values.gaps.at(0).cause).code, FaultCode::Truncated);
    }

    void aFailedReadIsNamed()
    {
        m_source->badRanges = {{placeOf(char(210)), 1}};
        const values::Values values = read("checked");
        QCOMPARE(picture(values), "BBBB4567----");
        QVERIFY(toPhrase(values.gaps.at(0)).text().ends_with("Input/output error."));
    }

    void costFollowsTheSelection()
    {
        QCOMPARE(picture(read("vast", "-1, -6:")), "--0050");
        QCOMPARE(picture(read("vast", "::1073741824, 0")), "--");
        // Nothing far from the selected rows is touched.
        const auto plain = open("wide")->object().layout->address.value;
        m_source->badRanges = {{plain + 100'000, 800'000}};
        browse::forEachChunk(*m_file, addressOf("wide chunk"), [&](const browse::ChunkInfo& chunk) {
            m_source->badRanges.emplace_back(chunk.bytes.start.value + 100'000, 800'000);
        });
        QCOMPARE(picture(read("wide", "::1999, :2")), "0000");
        QCOMPARE(picture(read("wide chunk", "::1999, :2")), "0000");
    }

    void refusesWithItsReason()
    {
        using enum values::Refusal::Kind;
        const auto vast = open("vast");
        QCOMPARE(values::DatasetValues::open(*m_file, addressOf("/")).error().kind, NotADataset);
        QCOMPARE(values::DatasetValues::open(*m_file, addressOf("external")).error().kind, External);
        QCOMPARE(values::DatasetValues::open(*m_file, Address{9}).error().kind, DamagedHeader);
        QCOMPARE(vast->read(values::Selection::all(vast->shape())).error().kind, TooLarge);
        QCOMPARE(vast->read({{values::Slice::single(0)}}).error().kind, OutsideShape);
        const std::stop_source stopped;
        stopped.request_stop();
        QCOMPARE(vast->read({{{.count = 9}, {.count = 9}}}, stopped.get_token()).error().kind, Stopped);
    }

    void convertsRareNumbers()
    {
        QCOMPARE(numbersOf("long"), (std::vector{-2.5, 1e300}));
        QCOMPARE(numbersOf("enum"), (std::vector{-3.0, 7.0}));
        QCOMPARE(numbersOf("int128"), (std::vector{-5.0, 0x1p62}));
        QVERIFY(std::ranges::equal(numbersOf("halves"), numbersOf("halves wanted"), [](double found, double wanted) {
            return std::isnan(wanted) ? std::isnan(found) : found == wanted;
        }));
    }

    void convertsVaxFloats()
    {
        const std::vector wanted{-1.625, 0.0, 12345.6875};
        // As libhdf5 1.10.8 converts them. 2.2.0 does not read back its own.
        const std::vector<std::uint8_t> narrow{0xd0, 0xc0, 0x00, 0x00, 0, 0, 0, 0, 0x40, 0x47, 0xc0, 0xe6};
        const std::vector<std::uint8_t> wide{0x1a, 0xc0, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0,    0,    0,    0,
                                             0,    0,    0,    0,    0xe8, 0x40, 0xd8, 0x1c, 0x00, 0x00, 0x00, 0x00};
        for (const auto& [type, bytes] : {std::pair(H5T_VAX_F32, narrow), std::pair(H5T_VAX_F64, wide)}) {
            std::vector<double> numbers(wanted.size());
            // H5Tencode writes a datatype message behind two bytes of its own.
            std::vector<std::uint8_t> encoded(100);
            std::size_t size = encoded.size();
            QVERIFY(H5Tencode(type, encoded.data(), &size) >= 0);
            format::Status status;
            format::Cursor message(Bytes(encoded).subspan(2), {}, status, {});
            values::toDoubles(format::decodeDatatype(message), bytes, numbers);
            QCOMPARE(numbers, wanted);
        }
    }

    void referencesBecomeLinks()
    {
        const std::vector targets{addressOf("wide"), addressOf("tree")};
        format::Reader reader(*m_file);
        values::StoredTargets stored(reader, [&](Address object) { return object == targets[0] ? "/wide" : "/tree"; });
        const auto describe = [&](std::string_view path, std::uint64_t position) {
            return describeElement(open(path)->type(), read(path).at(position), stored, values::cellStyle);
        };
        QCOMPARE(describe("references", 0).text, "/tree");
        QCOMPARE(describe("references", 1).text, "null");
        QCOMPARE(describe("region", 0).text, "region of /wide");
        QCOMPARE(describe("lists", 0).text, "[/wide, /tree]");
        QVERIFY(describe("lists", 0).links == targets);
    }

    /// h5py cannot write them. One of an attribute names a heap object, as a sequence of bytes does.
    void followsRevisedReferences()
    {
        const values::Values blob = read("blob");
        format::Reader reader(*m_file);
        values::StoredTargets stored(reader);
        const auto textOf = [&](std::vector<std::uint8_t> element, Bytes rest) {
            element.insert(element.end(), rest.begin(), rest.end());
            element.resize(18);
            const format::Datatype type{.typeClass = format::TypeClass::Reference, .bits = 0x12, .size = 18};
            return elementText(type, element, stored, values::cellStyle);
        };
        QCOMPARE(textOf({2, 0, 8, 0x60}, {}), "object at 0x60");
        QCOMPARE(textOf({2, 0, 8, 0x61}, {}), "(no object at 0x61)");
        QCOMPARE(textOf({4, 0}, blob.bytes), "attribute unit of object at 0x60");
    }
};

H5LOUPE_TEST(DatasetValuesTest)
#include "dataset_values_test.moc"
