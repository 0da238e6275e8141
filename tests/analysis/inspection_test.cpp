#include "model/scan/place.h"
#include "tests/analysis/scanned.h"

#include <QRegularExpression>

#include <map>

using namespace h5loupe;
using namespace h5loupe::browse;
using namespace h5loupe::diagnosis;
using namespace h5loupe::scan;
using test::fieldNamed;

class InspectionTest : public QObject
{
    Q_OBJECT

    const QString m_path = test::scratchPath("inspected.h5");
    std::optional<test::Scanned> m_scanned;

    const File& file() const { return *m_scanned->file; }
    StructureRef indexOf(std::string_view path) const
    {
        return partsOf(file(), m_scanned->addressOf(path)).front().ref;
    }

private slots:
    void initTestCase()
    {
        test::runPython(R"(
with h5py.File(path, 'w', libver='latest') as f:
    f.create_dataset('grid', data=np.zeros((60, 80), 'u1'), chunks=(2, 4), maxshape=(None, None))
    for i in range(3000): f['runs/item_%d' % i] = f['grid']
    f['soft'], f['loop'], f['out'] = h5py.SoftLink('runs/item_7'), h5py.SoftLink('loop'), h5py.ExternalLink('x.h5', '/')
    a = f.attrs
    a['big'] = np.array([[1, -2], [3, 4]], '>i2')
    a['half'], a['single'], a['double'] = np.float16(1.5), np.float32(0.1), np.array([1e-310, -np.inf, np.nan])
    a['fixed'], a['variable'] = np.bytes_(b'a\nb'), ['größe', '']
    a['record'] = np.array((3, [1, 2]), [('n', 'u8'), ('v', 'f4', (2,))])
    a['flag'], a['nothing'], a['long'] = True, h5py.Empty('f4'), np.arange(5000)
)",
                        m_path);
        m_scanned.emplace(m_path);
    }

    void fieldsHaveStableIdentifiers()
    {
        const std::vector<format::Field> tree = inspect(file(), indexOf("/runs")).fields;
        QCOMPARE(fieldNamed(tree, "depth")->id, "btree2.header.depth");
        QCOMPARE(fieldNamed(tree, "all_nrec")->id, "btree2.header.root.all_nrec");
        const test::Output shown = test::runCli({"show", m_path, "/grid", "--json"});
        QVERIFY2(shown.out.contains("\"object_header.dataspace.maximum_size\""), shown.out);
    }

    void aHeaderShowsEveryMemberOfTheCStruct()
    {
        const std::vector<format::Field> groups = inspect(file(), indexOf("/runs")).fields;
        QCOMPARE(groups.size(), 3U);
        for (const char* name : {"root", "addr", "node_nrec", "all_nrec", "split_percent", "merge_percent", "node_size",
                                 "rrec_size", "depth", "cls", "signature", "version", "stored", "computed"})
            QVERIFY2(fieldNamed(groups[0].children, name), name);
        for (const char* name : {"f", "addr", "hdr_size", "max_nrec_size", "sizeof_size", "sizeof_addr", "node_info",
                                 "min_native_rec", "max_native_rec"})
            QVERIFY2(!fieldNamed(groups[1].children, name)->value.empty(), name);
        for (const char* name : {"cache_info", "rc", "file_rc", "pending_delete", "remove_op", "remove_op_data", "page",
                                 "nat_off", "cb_ctx", "swmr_write", "top_proxy", "parent", "shadow_epoch"})
            QVERIFY2(fieldNamed(groups[2].children, name)->value.empty(), name);
    }

    void aHeaderAgreesWithH5debug()
    {
        const StructureRef header = indexOf("/runs");
        const QString dump = test::runProgram("h5debug", {m_path, QString::number(header.address.value)}).out;
        const auto dumped = [&](const QString& pattern) {
            return QRegularExpression(pattern).match(dump).captured(1).toStdString();
        };
        const std::vector<format::Field> fields = inspect(file(), header).fields;
        QCOMPARE(fieldNamed(fields, "depth")->value, dumped(R"(Depth:\s+(\d+))"));
        QCOMPARE(fieldNamed(fields, "node_size")->value, dumped(R"(Size of node:\s+(\d+))"));
        QCOMPARE(fieldNamed(fields, "node_nrec")->value, dumped(R"(records in root node:\s+(\d+))"));
        const auto& levels = fieldNamed(fields, "node_info")->children;
        QCOMPARE(levels.size(), 3U);
        for (std::size_t depth = 0; depth < levels.size(); ++depth) {
            const auto& info = levels[depth].children;
            QCOMPARE(info[0].value + '/' + info[1].value + '/' + info[2].value,
                     dumped(QString(R"(Depth %1:\s+\((.*)\))").arg(depth)));
        }
    }

    void recordsShowNamesAndCoordinates()
    {
        const std::vector<format::Field> header = inspect(file(), indexOf("/grid")).fields;
        QCOMPARE(fieldNamed(fieldNamed(header, "min_native_rec")->children, "coordinates")->value, "[0, 0]");
        QCOMPARE(fieldNamed(fieldNamed(header, "max_native_rec")->children, "coordinates")->value, "[58, 76]");

        const Place record = *lookUp(file(), indexOf("/runs"), "item_1234")->record;
        const std::vector<format::Field> fields = inspect(file(), record.ref).fields;
        const auto field = std::ranges::find(fields, record.focus, &format::Field::bytes);
        QCOMPARE(field->value, "item_1234");
    }

    void statisticsAndPathsCoverTheTree()
    {
        const StructureRef top = indexOf("/runs");
        std::uint64_t records = 0;
        std::uint64_t nodes = 0;
        for (const IndexLevel& level : measureIndex(file(), top).levels) {
            records += level.records;
            nodes += level.nodes;
        }
        const QByteArray bytes = test::readFile(m_path);
        QCOMPARE(records, 3000U);
        QCOMPARE(qsizetype(nodes), 1 + bytes.count(QByteArray("BTIN\0\5", 6)) + bytes.count(QByteArray("BTLF\0\5", 6)));

        const Lookup miss = lookUp(file(), top, "absent").value();
        QVERIFY(!miss.record);
        QCOMPARE(miss.reads, miss.path.size() + 1);
        QVERIFY(pathToNode(file(), top, miss.path.back()) == miss.path);
    }

    void attributeValuesReadAsTheyWereWritten()
    {
        std::map<std::string, std::string> values;
        for (const Attribute& attribute : describeObject(file(), m_scanned->addressOf("/")).attributes)
            values[attribute.name] = attribute.valueText;
        QCOMPARE(values["big"], "[[1, -2], [3, 4]]");
        QCOMPARE(values["half"], "1.5");
        QCOMPARE(values["single"], "0.1");
        QCOMPARE(values["double"], "[1e-310, -inf, nan]");
        QCOMPARE(values["fixed"], "\"a\\x0ab\"");
        QCOMPARE(values["variable"], "[\"größe\", \"\"]");
        QCOMPARE(values["record"], "{n: 3, v: [1, 2]}");
        QCOMPARE(values["flag"], "TRUE");
        QCOMPARE(values["nothing"], "");
        QVERIFY(values["long"].ends_with("…"));
    }

    void pathsFollowSoftLinksOnly()
    {
        QVERIFY(m_scanned->addressOf("soft") == m_scanned->addressOf("//grid/"));
        QVERIFY(resolvePath(file(), "/loop").error().message.find("soft links") != std::string::npos);
        QVERIFY(resolvePath(file(), "/out").error().message.find("not followed") != std::string::npos);
        QVERIFY(!resolvePlace(file(), &m_scanned->scan, "0xffffffffffffffffff"));
        QCOMPARE(resolvePlace(file(), nullptr, " 0X0 ")->ref.kind, StructureKind::Superblock);
    }

    void aStoppedScanReturnsNothing()
    {
        std::stop_source source;
        source.request_stop();
        QVERIFY(!scanFile(file(), source.get_token()));
    }
};

H5LOUPE_TEST(InspectionTest)
#include "inspection_test.moc"
