#include "model/browse/object.h"
#include "model/format/file/open_file.h"
#include "model/session/value_page.h"
#include "tests/support/test.h"

using namespace h5loupe;

/// h5py stores each value twice: as an attribute and as a dataset.
class ElementTextTest : public QObject
{
    Q_OBJECT

    QString m_path = test::scratchPath("elements.h5");

    QString attributeText(const std::string& name) const
    {
        const auto file = *format::openFile(m_path.toStdString());
        const auto attributes = browse::describeObject(*file, file->superblock().root).attributes;
        const auto found = std::ranges::find(attributes, name, &browse::Attribute::name);
        return found == attributes.end() ? "no such attribute" : QString::fromStdString(found->valueText);
    }

    QString cellText(const std::string& name) const
    {
        const auto file = *format::openFile(m_path.toStdString());
        const auto dataset = *values::DatasetValues::open(*file, *browse::resolvePath(*file, name));
        return QString::fromStdString(session::readValuePage(*dataset, {})->columns.at(0).cells.at(0).text);
    }

private slots:
    void initTestCase()
    {
        test::runPython(R"(
def one(value, dtype):
    array = np.zeros((1, 1), dtype)
    array[0, 0] = value
    return array

text, sequence = h5py.string_dtype(), h5py.vlen_dtype("i2")
with h5py.File(path, "w", libver="earliest") as f:
    for name, array in {
        "integer": one(-2, ">i2"),
        "single": one(0.1, ">f4"),
        "tiny": one(5e-324, "f8"),
        "infinite": one(-np.inf, "f2"),
        "wide": one(np.longdouble("1e400"), np.longdouble),
        "padded": one(b"a\0b", "S5"),
        "enum": one(7, h5py.enum_dtype({"red": 1, "blue": 7}, "i1")),
        "unnamed": one(3, h5py.enum_dtype({"red": 1}, "i1")),
        "opaque": one(np.void(b"\1\xff"), "V2"),
        "sequence": one(np.array([4, 5], "i2"), sequence),
        "record": one((1, "µ", [[1, 2], [3, 4]]), [("id", "i1"), ("name", text), ("grid", "i4", (2, 2))]),
        "reference": one(f.ref, h5py.ref_dtype),
        "long": one("a" + "µ" * 1500, text),
    }.items():
        f[name] = f.attrs[name] = array
)",
                        m_path);
    }

    void showsAnElement_data()
    {
        QTest::addColumn<QString>("inAttribute");
        QTest::addColumn<QString>("inCell");
        const auto same = [](const char* name, const QString& text) { QTest::newRow(name) << text << text; };
        same("integer", "-2");
        same("single", "0.1");
        same("tiny", "5e-324");
        same("infinite", "-inf");
        if (std::numeric_limits<long double>::digits == 64)
            same("wide", "1e+400");
        same("enum", "blue");
        same("unnamed", "3");
        same("opaque", "01 ff");
        same("sequence", "[4, 5]");
        // The root group's header follows the 96 bytes of a version 0 superblock.
        same("reference", "object at 0x60");
        QTest::newRow("padded") << R"("a")" << R"(a\x00b)";
        QTest::newRow("record") << R"({id: 1, name: "µ", grid: [[1, 2], [3, 4]]})"
                                << "{id: 1, name: µ, grid: [[1, 2], [3, 4]]}";
    }

    void showsAnElement()
    {
        QFETCH(QString, inAttribute);
        QFETCH(QString, inCell);
        QCOMPARE(attributeText(QTest::currentDataTag()), "[[" + inAttribute + "]]");
        QCOMPARE(cellText(QTest::currentDataTag()), inCell);
    }

    void longTextIsCutBetweenCharacters()
    {
        QCOMPARE(attributeText("long"), "[[\"a" + QString("µ").repeated(999) + "…");
        QCOMPARE(cellText("long"), "a" + QString("µ").repeated(99) + "…");
    }
};

H5LOUPE_TEST(ElementTextTest)
#include "element_text_test.moc"
