#include "model/format/core/checksum.h"
#include "model/format/file/open_file.h"
#include "model/format/object/object_reader.h"
#include "tests/support/memory_source.h"
#include "tests/support/test.h"

#include <fmt/format.h>

using namespace h5loupe;
using namespace h5loupe::format;

namespace
{

/// Prints the addresses of three like headers on each line.
constexpr auto likeObjects = R"(
with h5py.File(path, "w", libver=libver) as f:
    f["type"] = np.dtype([("x", "f4"), ("n", "i2")])
    compact = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    compact.set_layout(h5py.h5d.COMPACT)
    def with_attribute(name, n):
        f.create_dataset(name, data=np.arange(4 + n), fillvalue=n + 1, track_times=True).attrs["gain"] = n / 3
    def chunked(name, n):
        f.create_dataset(name, data=np.ones((3, 5 + n), "f4"), chunks=(2, 2), maxshape=(None, None), compression=1 + n)
    def in_header(name, n):
        space = h5py.h5s.create_simple((2,))
        h5py.h5d.create(f.id, name.encode(), h5py.h5t.NATIVE_INT16, space, compact).write(space, space, np.int16([n, 7]))
    def of_named_type(name, n):
        f.create_dataset(name, (1 + n,), f["type"])
    def group(name, n):
        f.create_group(name)["next"] = h5py.SoftLink(f"/to{n}")
    for make in with_attribute, chunked, in_header, of_named_type, group:
        names = [f"{make.__name__}{n}" for n in range(3)]
        for n, name in enumerate(names):
            make(name, n)
        print(*(h5py.h5o.get_info(f.id, name.encode()).addr for name in names))
)";

std::string describe(const Datatype& type)
{
    return toText(type) + std::string(asText(type.encoded));
}

std::string describe(const ObjectContent& object)
{
    std::string text =
        fmt::format("{} {:x} {} {} {} {}", object.header.version, object.messageTypes, object.attributeMessages,
                    object.namedTypes.size(), object.namedType.value, toHex(object.fill.value));
    for (const auto& [status, block] : object.header.chunks)
        text += fmt::format(" | {} {} {} {} {}", toText(status.ref), status.size, status.isReadable,
                            status.fault ? toText(*status.fault) : "", lookup3(block.bytes));
    if (object.dataspace)
        text += " | " + toText(*object.dataspace) + shapeText(object.dataspace->maximum);
    if (object.datatype)
        text += " | " + describe(*object.datatype);
    if (const auto& layout = object.layout)
        text += fmt::format(" | {} {} {} {}", layout->address.value, layout->size.value_or(0),
                            shapeText(layout->chunkShape), toHex(layout->compactValues));
    for (const Filter& filter : object.filters.value_or(FilterPipeline()).filters)
        text += " | " + toText(filter);
    if (object.symbolTable)
        text += fmt::format(" | {} {}", object.symbolTable->tree.value, object.symbolTable->heap.value);
    text += fmt::format(" | {} {}", object.denseLinks.heap.value, object.denseAttributes.heap.value);
    for (const auto& [link, chunk] : object.links)
        text += fmt::format(" | {} {} {}", link.name, link.destination(), chunk);
    for (const AttributeMessage& attribute : object.attributes)
        text += fmt::format(" | {} {} {} {} {}", attribute.name, attribute.type ? describe(*attribute.type) : "",
                            toHex(attribute.values), toText(attribute.holder), attribute.bytes.start.value);
    return text;
}

} // namespace

class ObjectReaderTest : public QObject
{
    Q_OBJECT

    QByteArray m_bytes;
    std::vector<std::array<Address, 3>> m_runs;

    void write(const QString& libver)
    {
        const QString path = test::scratchPath(libver + ".h5");
        m_runs.clear();
        for (const QByteArray& line :
             test::runPython("libver = '" + libver + "'" + likeObjects, path).out.split('\n')) {
            if (const QList<QByteArray> words = line.split(' '); words.size() == 3)
                m_runs.push_back({{{words[0].toULongLong()}, {words[1].toULongLong()}, {words[2].toULongLong()}}});
        }
        m_bytes = test::readFile(path);
    }

    /// Returns how many of the headers were read by their differences.
    static int compareRun(const QByteArray& bytes, const std::array<Address, 3>& run)
    {
        const auto file = *openFile(std::make_shared<test::MemorySource>(bytes));
        Reader reader(*file);
        Reader otherReader(*file);
        reader.repairBudget() = otherReader.repairBudget() = 0;
        SharedMessages shared(reader);
        SharedMessages otherShared(otherReader);
        ObjectReader objects(shared);
        int byDifferences = 0;
        for (const Address address : run) {
            // Each header gets a read of its own, and the reader forgets the one before.
            reader.forEachInAddressOrder(
                2, [&](std::size_t) { return ByteRange{address, 2048}; },
                [&](std::size_t visit) {
                    if (visit == 0)
                        objects.read(objectHeaderRef(address));
                });
            byDifferences += objects.object().modelStorage ? 1 : 0;
            [&] {
                QCOMPARE(describe(objects.object()), describe(readObject(otherShared, objectHeaderRef(address))));
            }();
        }
        return byDifferences;
    }

private slots:
    void likeHeadersAreReadByTheirDifferences()
    {
        write("latest");
        QCOMPARE(m_runs.size(), 5U);
        for (const auto& run : m_runs)
            QCOMPARE(compareRun(m_bytes, run), 2);
    }

    void anyChangedByteGivesWhatAWholeReadingGives()
    {
        for (const QString libver : {"earliest", "latest"}) {
            write(libver);
            const auto sound = *openFile(std::make_shared<test::MemorySource>(m_bytes));
            Reader reader(*sound);
            SharedMessages shared(reader);
            for (const auto& run : m_runs) {
                const auto start = static_cast<qsizetype>(run[1].value);
                const auto size =
                    static_cast<qsizetype>(readObject(shared, objectHeaderRef(run[1])).header.status().size);
                for (qsizetype change = 0; change < 3 * size && !QTest::currentTestFailed(); ++change) {
                    QByteArray bytes = m_bytes;
                    bytes[start + change / 3] =
                        static_cast<char>(bytes[start + change / 3] ^ "\x01\x02\xff"[change % 3]);
                    compareRun(bytes, run);
                    if (libver == "earliest")
                        continue;
                    const std::uint32_t checksum = lookup3(asBytes({bytes.constData() + start, std::size_t(size - 4)}));
                    std::memcpy(bytes.data() + start + size - 4, &checksum, 4);
                    compareRun(bytes, run);
                }
            }
        }
    }
};

H5LOUPE_TEST(ObjectReaderTest)
#include "object_reader_test.moc"
