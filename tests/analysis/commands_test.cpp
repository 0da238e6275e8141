// The promise to scripts: commands, JSON keys and exit statuses.

#include "tests/analysis/spoiling.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace h5loupe;

class CommandsTest : public QObject
{
    Q_OBJECT

    const QString m_path = test::scratchPath("listed.h5");

    static QJsonObject ask(QStringList words, int status = 0)
    {
        const test::Output output = test::runCli(words << "--json");
        const QJsonObject answer = QJsonDocument::fromJson(output.out).object();
        return output.status == status && answer["schema"] == 1 ? answer : QJsonObject();
    }

    static QJsonObject rowWith(const QJsonValue& rows, const QString& key, const QJsonValue& value)
    {
        for (const auto& row : rows.toArray()) {
            if (row.toObject()[key] == value)
                return row.toObject();
        }
        return {};
    }

    static QByteArray missingKeys(const QJsonObject& object, const QString& keys)
    {
        QStringList missing = keys.split(' ');
        missing.removeIf([&](const QString& key) { return object.contains(key); });
        return missing.join(' ').toUtf8();
    }

private slots:
    void initTestCase()
    {
        test::runPython(R"(
with h5py.File(path, 'w', libver='latest', userblock_size=512) as f:
    f['scalar'], f['empty'], f['type'] = 1, h5py.Empty('f4'), np.dtype('u1')
    f.create_dataset('grid', data=np.ones((4, 6)), chunks=(2, 2), maxshape=(None, None))
    f.create_dataset('log', data=np.ones(9), chunks=(3,), maxshape=(None,))
    f[b'bad \xff\x1b[2J'] = 2
)",
                        m_path);
    }

    void objects()
    {
        const QJsonValue rows = ask({"objects", m_path}).value("objects");
        const QJsonObject grid = rowWith(rows, "path", "/grid");
        VERIFY_NO_COMPLAINT(
            missingKeys(grid, "address kind attributes attributes_found header_bytes index_bytes metadata_bytes"));
        QCOMPARE(grid["shape"], (QJsonArray{4, 6}));
        QCOMPARE(grid["layout"], "chunked");
        QCOMPARE(grid["chunks"], 6);
        QCOMPARE(grid["stored_bytes"], 192);
        QCOMPARE(rowWith(rows, "path", "/scalar").value("shape"), QJsonArray());
        QVERIFY(rowWith(rows, "path", "/empty").value("shape").isNull());
        QCOMPARE(rowWith(rows, "path", "/type").value("kind"), "datatype");
    }

    void btreesAndShow()
    {
        const QJsonObject tree = rowWith(ask({"btrees", m_path}).value("btrees"), "owner", "/grid");
        VERIFY_NO_COMPLAINT(missingKeys(
            tree, "version address type role owner_address depth records bytes node_size rrec_size split_percent "
                  "merge_percent root hdr_size max_nrec_size sizeof_addr sizeof_size node_info"));
        VERIFY_NO_COMPLAINT(
            missingKeys(tree["node_info"][0].toObject(), "max_nrec split_nrec merge_nrec cum_max_nrec"));
        QCOMPARE(tree["root"]["all_nrec"], 6);
        QCOMPARE(test::readFile(m_path).mid(512 + tree["address"].toInt(), 4), "BTHD");

        const QJsonObject leaf = ask({"show", m_path, QString::number(tree["root"]["addr"].toInt())});
        QCOMPARE(leaf["structure"], "BTLF");
        QCOMPARE(rowWith(leaf["fields"], "name", "record 0").value("address"), leaf["address"].toInt() + 6);
        QCOMPARE(ask({"show", m_path, "/grid"}).value("address"), tree["owner_address"]);
    }

    void stat()
    {
        const QJsonObject space = ask({"stat", m_path});
        qint64 sum = 0;
        for (const char* part : {"metadata_bytes", "raw_bytes", "free_bytes", "user_block_bytes", "unaccounted_bytes"})
            sum += space[part].toInteger(-1);
        QCOMPARE(sum, test::readFile(m_path).size());
        QCOMPARE(space["file_bytes"], sum);
        QCOMPARE(space["by_kind"]["chunk"], 192 + 72);
    }

    void onlyCheckFailsOnDamage()
    {
        test::Spoilt spoilt("latest");
        const format::ByteRange leaf = spoilt.find(format::StructureKind::BTree2Leaf, "/group");
        spoilt.fill(leaf, 0);
        spoilt.save();
        const QJsonObject finding = ask({"check", spoilt.path}, 1).value("findings")[0].toObject();
        VERIFY_NO_COMPLAINT(missingKeys(
            finding, "severity code message remedy address structure object object_address lost_links lost"));
        for (const char* command : {"objects", "btrees", "stat"})
            QVERIFY2(!ask({command, spoilt.path}).isEmpty(), command);
    }

    void wrongUsageNamesItsCause()
    {
        for (const QStringList& words :
             {QStringList{"check"}, {"check", "absent.h5"}, {"show", m_path, "/absent"}, {"frobnicate"}}) {
            const test::Output output = test::runCli(words);
            QVERIFY2(output.status == 2 && output.out.isEmpty() && !output.err.isEmpty(), qPrintable(words.join(' ')));
        }
    }

    void namesCannotControlTheTerminal()
    {
        for (const QStringList& words : {QStringList{"objects", m_path}, {"show", m_path, "/"}}) {
            const QByteArray out = test::runCli(words).out;
            QVERIFY(out.contains("bad \\xff\\x1b[2J") && !out.contains('\x1b'));
        }
    }
};

H5LOUPE_TEST(CommandsTest)
#include "commands_test.moc"
