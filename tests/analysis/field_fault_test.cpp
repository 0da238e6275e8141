// One wrong field at a time, in the old format, where no checksum gives it away.

#include "model/browse/inspection.h"
#include "tests/analysis/spoiling.h"

using namespace h5loupe;
using namespace h5loupe::browse;
using namespace h5loupe::diagnosis;
using namespace h5loupe::scan;
using test::Spoilt;

class FieldFaultTest : public QObject
{
    Q_OBJECT

    std::optional<test::Scanned> m_sound;

    /// Each step is a field's name; the steps before the last are groups, or links to follow.
    format::Field fieldAt(const QString& object, const QString& steps) const
    {
        format::Field field{.link = object.isEmpty() ? StructureRef{StructureKind::Superblock, {0}}
                                                     : objectHeaderRef(m_sound->addressOf(object.toStdString()))};
        for (const QString& step : steps.split('/')) {
            const auto fields = field.children.empty() ? inspect(*m_sound->file, *field.link).fields : field.children;
            const format::Field* found = test::fieldNamed(fields, step.toStdString());
            if (found == nullptr)
                qFatal("No field \"%s\" in %s", qPrintable(step), qPrintable(steps));
            field = *found;
        }
        return field;
    }

    /// A digest of all that libhdf5 reads, or nothing if it fails.
    static QByteArray libraryReading(const QString& path)
    {
        return test::runProgram(test::pythonPath(), {"-c", R"(
import h5py, sys
def read(item):
    values = {name: read(item[name]) for name in item} if isinstance(item, h5py.Group) else item[()].tolist() if isinstance(item, h5py.Dataset) else item.dtype
    return values, dict(item.attrs)
print(read(h5py.File(sys.argv[1])))
)",
                                                     path})
            .out;
    }

private slots:
    void initTestCase()
    {
        const QString path = test::scratchPath("fields.h5");
        test::runPython(R"(
with h5py.File(path, 'w', libver='earliest') as f:
    f['float'] = np.array([0.1, 2.7], 'f4')
    f['text'] = np.arange(3)
    f['text'].attrs['unit'] = 'metre'
    f['pair'] = np.dtype([('a', 'i4'), ('b', 'i4')])
    for name in ('user1', 'user2'): f.create_dataset(name, data=np.ones(3, f['pair'].dtype), dtype=f['pair'])
    f['enum'] = np.array([0, 1], h5py.enum_dtype({'off': 0, 'on': 1}, 'i1'))
    f['array'] = np.dtype(('i2', (3,)))
    f['soft/link'] = h5py.SoftLink('/float')
    for i in range(20): f['few/n%02d' % i] = i
    f.create_dataset('short', data=np.arange(1, 9), chunks=(2,))
    f.create_dataset('long', data=np.arange(1, 601), chunks=(2,))
)",
                        path);
        m_sound.emplace(path);
        VERIFY_NO_COMPLAINT(m_sound->checkSound());
        QVERIFY(libraryReading(path).contains("metre"));
    }

    void oneFindingNamesTheFault_data()
    {
        QTest::addColumn<QString>("object");
        QTest::addColumn<QString>("field");
        QTest::addColumn<int>("value");
        QTest::addColumn<QString>("words");
        const auto add = [](const char* object, const char* field, int value, const char* words) {
            QTest::addRow("%s %s = %d", object, field, value) << object << field << value << words;
        };
        add("", "consistency flags", 0x40, "only three bits");
        add("/float", "layout/message flags", 0x40, "layout message has the flags 0x40");
        add("/float", "dataspace/message flags", 0x20, "dataspace message has the flags 0x20");
        add("/text", "datatype/precision", 0, "precision of 0");
        add("/float", "datatype/exponent location", 22, "overlap");
        add("/float", "datatype/mantissa size", 0, "no mantissa");
        add("/float", "datatype/class bits", 0x1f30, "normalisation 3");
        add("/pair", "datatype/class bits", 0, "no members");
        add("/pair", "datatype/member 1/offset", 3, "\"a\" and \"b\"");
        add("/pair", "datatype/size", 7, "ends past its compound");
        add("/enum", "datatype/base type/size", 2, "its base type 2");
        add("/array", "datatype/base type/size", 4, "its elements need 12");
        add("/text", "attribute/name size", 6, "takes 5 bytes, and claims 6");
        add("/soft", "symbol table/B-tree address/child 0/value offset", 4000, "\"link\" has no value");
        add("/few", "symbol table/B-tree address/entries used", 3, "doubt 8 links: n12");
        add("/short", "layout/address/entries used", 3, "1 chunk: elements \\[6\\] to \\[7\\]");
        add("/short", "layout/address/entries used", 0, "4 chunks");
        add("/long", "layout/chunk size", 3, "by the dataset's header.*300 chunks");
    }

    void oneFindingNamesTheFault()
    {
        QFETCH(QString, object);
        QFETCH(QString, field);
        QFETCH(int, value);
        QFETCH(QString, words);
        Spoilt spoilt(*m_sound);
        const ByteRange bytes = fieldAt(object, field).bytes;
        spoilt.put(bytes.start, int(bytes.size), value);
        const test::Scanned scanned = spoilt.save();
        const std::vector<Finding> errors = scanned.errors();
        QVERIFY2(errors.size() == 1 && errors[0].object.path.value_or("") == object.toStdString() &&
                     QString::fromStdString(messageOf(errors[0]).text()).contains(QRegularExpression(words)),
                 scanned.report());
        QVERIFY(libraryReading(spoilt.path) != libraryReading(m_sound->file->path().c_str()));
    }

    void aGlobalHeapIsHeldAgainstItsAttributes()
    {
        const Address value = fieldAt("/text", "attribute/value").bytes.start;
        for (const auto& [offset, words] : {std::pair{0, "needs 9"}, {12, "lacks object 9"}}) {
            Spoilt spoilt(*m_sound);
            spoilt.put(value + offset, 4, 9);
            const test::Scanned scanned = spoilt.save();
            QVERIFY2(scanned.errors().size() == 1 && scanned.errors()[0].object.path == "/text" &&
                         scanned.report().contains(words),
                     scanned.report());
        }
    }

    // HDF5 1.6 wrote nodes from a buffer that it did not clear.
    void staleEntriesPastARootsCountAreNoFault()
    {
        Spoilt spoilt(*m_sound);
        const Address small = fieldAt("/soft", "symbol table/B-tree address").link->address;
        const Address large = fieldAt("/few", "symbol table/B-tree address").link->address;
        constexpr std::uint64_t pastFirstChild = 48;
        std::memcpy(spoilt.bytes.data() + small.value + pastFirstChild,
                    spoilt.bytes.data() + large.value + pastFirstChild, 48);
        QVERIFY2(spoilt.save().scan.findings.empty(), spoilt.save().report());
        QCOMPARE(libraryReading(spoilt.path), libraryReading(m_sound->file->path().c_str()));
    }
};

H5LOUPE_TEST(FieldFaultTest)
#include "field_fault_test.moc"
