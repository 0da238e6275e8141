#include "gui/structure/index_diagram.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/data_table.h"
#include "tests/gui/fixtures.h"

using namespace h5loupe;
using namespace h5loupe::test;

class FollowingTest : public QObject
{
    Q_OBJECT

    static void grow(const QString& path)
    {
        runPython(R"(
with h5py.File(path, "a", libver="latest") as f:
    f["grid"].resize((500, 400))
    f["grid"][400:] = 1
    for i in range(600):
        f[f"dense/early_{i:04d}"] = f["value"]
)",
                  path);
    }

private slots:
    void theTreeKeepsItsSelection()
    {
        const QString path = denseFile("growing-tree.h5");
        WindowDriver driver;
        driver.open(path);
        driver.goTo("/dense/item_0900");
        grow(path);
        const auto& tree = driver.find("Objects");
        waitUntil("the new links", [&] { return cellBeside(tree, "dense") == "2,600 links"; });
        settle();
        QCOMPARE(cellBeside(tree, "grid"), "500 × 400  int32");
        QCOMPARE(tree.currentIndex().data(), "item_0900");
        QCOMPARE(driver.location().path, "/dense/item_0900");
    }

    void theBTreeViewsKeepTheirSelection()
    {
        const QString path = denseFile("growing-index.h5");
        WindowDriver driver;
        driver.open(path);
        driver.trigger("B-tree List");
        driver.clickRow("B-trees", "/grid");
        driver.expandRow("Fields", "root");
        driver.clickRow("Fields", "all_nrec");
        grow(path);
        const auto& list = driver.find<gui::DataTable>("B-trees");
        waitUntil("the next scan", [&] { return cellBeside(list, "/grid", 4) == "2,000"; });
        settle();
        QCOMPARE(list.selectedRow(), findRow(list, "/grid").row());
        QCOMPARE(driver.find("Fields").currentIndex().siblingAtColumn(1).data().toString().remove(','), "2000");
        QCOMPARE(cellBeside(driver.find("Levels"), "leaves").toULongLong(),
                 driver.find<gui::IndexDiagram>().outline().levels.back().nodes->size());
    }

    void changesCanWaitAndDeletionIsSurvived()
    {
        const QString path = denseFile("changing.h5");
        WindowDriver driver;
        driver.trigger("Reload When the File Changes");
        driver.open(path);
        grow(path);
        waitUntil("the notice", [&] { return driver.visibleText().contains("has changed on disk"); });
        QCOMPARE(cellBeside(driver.find("Objects"), "grid"), "400 × 400  int32");
        driver.press("Reload");
        QCOMPARE(cellBeside(driver.find("Objects"), "grid"), "500 × 400  int32");
        QVERIFY(QFile::remove(path));
        waitUntil("the notice", [&] { return driver.visibleText().contains("deleted or moved"); });
        driver.goTo("/dense/early_0599");
        QCOMPARE(driver.find("Objects").currentIndex().data(), "early_0599");
        driver.trigger("Reload When the File Changes");
    }
};

H5LOUPE_TEST(FollowingTest)
#include "following_test.moc"
