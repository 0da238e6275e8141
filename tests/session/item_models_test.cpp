#include "model/format/file/open_file.h"
#include "model/items/field_model.h"
#include "model/items/file_facts.h"
#include "model/items/findings.h"
#include "model/items/object_tables.h"
#include "model/items/object_tree_model.h"
#include "model/items/scan_tables.h"
#include "model/session/display.h"
#include "tests/support/test.h"

#include <QAbstractItemModelTester>

using namespace h5loupe;
using namespace h5loupe::test;

class ItemModelsTest : public QObject
{
    Q_OBJECT

    static void waitForJobs()
    {
        QVERIFY(QTest::qWaitFor([] { return !session::Job::isAnyRunning(); }, 120'000));
    }

    static session::FilePointer write(const QString& name, const QString& script, const QString& mode = "w")
    {
        runPython("with h5py.File(path, '" + mode + "', libver='latest') as f:\n" + script, scratchPath(name));
        return format::openFile(session::toPath(scratchPath(name))).value();
    }

    static QStringList namesBelow(const QAbstractItemModel& model, const QModelIndex& parent)
    {
        QStringList names;
        for (int row = 0; row < model.rowCount(parent); ++row)
            names << model.index(row, 0, parent).data().toString();
        return names;
    }

    static QModelIndex find(items::ObjectTreeModel& model, const std::string& path)
    {
        std::optional<QModelIndex> index;
        for (int turn = 0; turn < 20 && !(index = model.findPath(path)); ++turn)
            waitForJobs();
        return index.value();
    }

private slots:
    void theObjectTreeEndsCyclesAndFollowsChanges()
    {
        session::Document document(write("tree.h5", R"(
    f["a/b/data"] = f["a/gone"] = f["a/kept"] = [1, 2, 3]
    f["a/b/up"] = f["a"]
    f["far"] = h5py.ExternalLink("other.h5", "/x")
    f.id.links.create_soft(b"odd\xff", b"/a")
)"));
        items::ObjectTreeModel model(&document);
        const QAbstractItemModelTester tester(&model);
        waitForJobs();
        QCOMPARE(namesBelow(model, model.index(0, 0)), QStringList({"a", "far", "odd\\xff"}));
        const QModelIndex cycle = find(model, "/a/b/up");
        QCOMPARE(cycle.siblingAtColumn(1).data(), "back to /a");
        QVERIFY(!model.hasChildren(cycle));
        QCOMPARE(find(model, "/far").siblingAtColumn(1).data(), "→ other.h5:/x");
        QCOMPARE(model.locationAt(find(model, "/odd\xff"))->path, "/odd\xff");

        const QPersistentModelIndex kept = find(model, "/a/kept");
        write("tree.h5", "    del f['a/gone'], f['a/b']\n    f['a/added'] = f['a/b'] = f['a/last'] = 1", "a");
        document.reload();
        waitForJobs();
        QCOMPARE(namesBelow(model, kept.parent()), QStringList({"added", "b", "kept", "last"}));
        QCOMPARE(kept.data(), "kept");
        QVERIFY(!model.hasChildren(find(model, "/a/b")));
    }

    void aLargeGroupFoldsIntoRanges()
    {
        session::Document document(
            write("large.h5", "    f['0000'] = 1\n    for i in range(1, 2500): f[f'{i:04}'] = f['0000']"));
        items::ObjectTreeModel model(&document);
        const QAbstractItemModelTester tester(&model);
        waitForJobs();
        QCOMPARE(namesBelow(model, model.index(0, 0)).mid(999), QStringList({"0999", "1000 … 1999", "2000 … 2499"}));
        QCOMPARE(model.locationAt(find(model, "/2499"))->path, "/2499");
        QCOMPARE(find(model, "/2000").row(), 0);
    }

    void aHugeGroupShowsItsFirstRowsBeforeItsList()
    {
        for (const QString libver : {"earliest", "latest"}) {
            const QString path = test::scratchPath(libver + "-huge.h5");
            test::runPython(QString(R"(
with h5py.File(path, "w", libver="%1") as f:
    f["target"] = 1
    for i in range(12_000): f.id.links.create_hard(b"link_%08d" % i, f.id, b"target")
    del f["link_00000001"]
)")
                                .replace("%1", libver),
                            path);
            session::Document document(*format::openFile(path.toStdString()));
            items::ObjectTreeModel model(&document);
            const QModelIndex root = model.index(0, 0);
            QList<QStringList> states;
            connect(&model, &QAbstractItemModel::rowsInserted, this, [&] { states << namesBelow(model, root); });
            model.fetchMore(root);
            waitForJobs();
            QCOMPARE(states.front().size(), 100);
            QCOMPARE(states.front().first(99), states.back().first(99));
            QCOMPARE(states.front().first(2), QStringList({"link_00000000", "link_00000002"}));
            QCOMPARE(root.siblingAtColumn(1).data(), "12,000 links");
        }
    }

    void aVeryLongNameIsShortenedBetweenCharacters()
    {
        const QString name = 'a' + QString(30'000, u'µ') + 'z';
        QCOMPARE(items::cellName(name.toStdString()), name.left(75) + "…" + name.right(76));
        QCOMPARE(items::cellName(name.left(400).toStdString()), name.left(400));
    }

    void rangesCoverEveryItemWithFewRows()
    {
        for (const std::size_t size : {0UL, 2000UL, 2001UL, 1'000'000UL, 2'000'001UL, 500'000'000UL}) {
            const items::RowPlan plan(size);
            std::size_t next = plan.direct;
            for (const items::Slice& range : plan.ranges)
                QCOMPARE(std::exchange(next, range.end()), range.first);
            QCOMPARE(next, size);
            QVERIFY(plan.direct + plan.ranges.size() <= 3000);
        }
    }

    void theFieldTreeExpandsNodesAndFollowsChanges()
    {
        session::FilePointer file = write("fields.h5", "    for i in range(10): f[f'link_{i}'] = h5py.SoftLink('/')");
        const auto parts = browse::partsOf(*file, file->superblock().root);
        const format::StructureRef header = std::ranges::find(parts, true, &browse::ObjectPart::isIndex)->ref;
        items::FieldModel model;
        const QAbstractItemModelTester tester(&model);
        const auto showsLink = [&](const QString& name) {
            model.show(file, session::shareLarge(browse::inspect(*file, header)));
            waitForJobs();
            const auto rows =
                model.match(model.index(0, 0), Qt::DisplayRole, "record", -1, Qt::MatchStartsWith | Qt::MatchRecursive);
            return std::ranges::any_of(
                rows, [&](const QModelIndex& row) { return row.siblingAtColumn(1).data().toString().contains(name); });
        };
        QVERIFY(showsLink("link_7"));
        const QPersistentModelIndex depth = model.findBytes({header.address + 12, 1});
        file = write("fields.h5", "    del f['link_7']\n    f['new'] = f['newer'] = h5py.SoftLink('/')", "a");
        QVERIFY(!showsLink("link_7"));
        QVERIFY(showsLink("newer"));
        QCOMPARE(depth.data(), "depth");
    }

    void everyTableSortsByEveryColumn()
    {
        session::Document document(write("tables.h5", R"(
    for i in range(600):
        f[f"g/{i}"] = np.zeros(i + 1, "u1")
    f.create_dataset("time", data=np.arange(20_000.0), maxshape=(None,), chunks=(1,)).attrs["units"] = "s"
)"));
        waitForJobs();
        const format::File& file = *document.file();
        const session::ScanPointer& scan = document.scan();
        const auto details = session::shareLarge(browse::describeObject(file, *browse::resolvePath(file, "/time")));
        const auto dataset = values::DatasetValues::open(file, details->summary.address);
        items::TableModel model;
        const QAbstractItemModelTester tester(&model);
        for (const items::Table& table :
             {items::indexTable(scan), items::kindTable(scan), items::findingTable(scan, 7),
              items::fileFacts(document, {}), items::objectFacts(*details), items::attributeTable(details),
              items::linkFacts({}), items::levelTable(browse::measureIndex(file, scan->indexes.front().top).levels),
              items::valueTable(session::shareLarge(*session::readValuePage(**dataset, {}))),
              items::matchTable(session::shareLarge(session::searchLinks(file, scan.get(), "g/59", {}))),
              items::objectSizeTable(scan)}) {
            model.setTable(table);
            for (int column = 0; column < std::ssize(table.columns); ++column) {
                model.sort(column, Qt::DescendingOrder);
                waitForJobs();
                QVERIFY(model.rowCount() > 0);
            }
        }
        model.sort(items::SizeData, Qt::DescendingOrder);
        waitForJobs();
        QCOMPARE(namesBelow(model, {}).mid(0, 3), QStringList({"/time", "/g/599", "/g/598"}));
        model.setTable(items::indexTable(scan, "TIME"));
        QCOMPARE(namesBelow(model, {}), QStringList{"/time"});
    }
};

H5LOUPE_TEST(ItemModelsTest)
#include "item_models_test.moc"
