// The guides' jobs in a window of 1280 by 720, where what matters must be in sight without scrolling.

#include "gui/cache/profile_editor.h"
#include "gui/charts/band_chart.h"
#include "gui/structure/fill_histogram.h"
#include "gui/structure/index_diagram.h"
#include "gui/widgets/chart_image.h"
#include "tests/gui/fixtures.h"

#include <QAction>
#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSvgRenderer>
#include <QTableView>
#include <QTreeView>

using namespace h5loupe;
using namespace h5loupe::test;

class SmallScreenTest : public QObject
{
    Q_OBJECT

    QString m_path;

    static bool isInSight(const QAbstractItemView& view, const QString& name)
    {
        const QAbstractItemModel& model = *view.model();
        const QRect cell = view.visualRect(
            model.match(model.index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly | Qt::MatchRecursive).value(0));
        return !cell.isEmpty() && view.viewport()->rect().contains(cell.center());
    }

    static void verifyExport(QWidget& chart, const QByteArray& text)
    {
        QCOMPARE(chart.contextMenuPolicy(), Qt::ActionsContextMenu);
        QVERIFY(chart.actions().back()->text().contains("PNG or SVG"));
        const QByteArray drawing = gui::ChartImage(&chart).toSvg();
        QVERIFY(QSvgRenderer(drawing).isValid() && drawing.contains(text));
        QCOMPARE(gui::ChartImage(&chart).toImage().size(), chart.size() * 2);
    }

private slots:
    void initTestCase()
    {
        m_path = scratchPath("small-screen.h5");
        runPython(R"(
with h5py.File(path, "w", libver="latest") as f:
    f.create_dataset("grid", data=np.ones((100, 100), "u1"), maxshape=(None, None), chunks=(1, 1))
    f["notes"] = 1
    f["notes"].attrs["history"], f["notes"].attrs["units"] = "<b>step</b> " * 100 + "end", "m"
    f["shortcut"] = h5py.SoftLink("/far" * 200)
)",
                  m_path);
    }

    void enterOpensTheFirstTreeWithAllItsMembersInSight()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.trigger("B-tree List");
        const auto& list = driver.find<QTableView>("B-trees");
        QVERIFY(list.horizontalHeader()->length() <= list.viewport()->width());
        driver.enter("Filter B-trees", "");
        QCOMPARE(driver.location().place.ref.kind, format::StructureKind::BTree2Header);
        QCOMPARE(driver.location().path, "/grid");
        driver.press("Back");
        QTest::keyClick(driver.window.focusWidget(), Qt::Key_Return);
        settle();
        QCOMPARE(driver.location().page, session::Page::Structure);

        for (const char* member : {"cls", "node_size", "merge_percent", "root"})
            QVERIFY2(isInSight(driver.find("Fields"), member), member);
        for (const char* member : {"hdr_size", "sizeof_addr", "node_info", "max_native_rec"})
            QVERIFY2(isInSight(driver.find("Derived members"), member), member);
    }

    void theDiagramSaysWhoseChildrenItCounts()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo("/grid");
        driver.press("chunk index");
        auto& diagram = driver.find<gui::IndexDiagram>();
        driver.click(diagram, diagram.rectOf(2, 1).center());
        const qsizetype leaves = readFile(m_path).count(QByteArray("BTLF\0\x0a", 6));
        const QString count = QString("%1 of %2 leaves").arg(diagram.outline().levels.at(3).nodes->size()).arg(leaves);
        QCOMPARE(diagram.captionOf(3), QStringList({count, "under node 2 above"}));
        verifyExport(diagram, count.toUtf8());
        verifyExport(driver.find<gui::FillHistogram>(), "merge 40%");
    }

    void longValuesCanBeRead()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.clickRow("Objects", "notes");
        driver.clickRow("Attributes", "history");
        const auto& whole = driver.find<QPlainTextEdit>("Whole value");
        QVERIFY(whole.toPlainText().contains(QString("<b>step</b> ").repeated(100) + "end"));
        driver.clickRow("Attributes", "units");
        QVERIFY(!whole.isVisible());
        driver.clickRow("Objects", "shortcut");
        QVERIFY(whole.isVisible());
        QCOMPARE(whole.toPlainText(), QString("/far").repeated(200));
    }

    void aProfileIsEditedAndExportedWithoutAFile()
    {
        WindowDriver driver;
        driver.trigger("Settings");
        QCOMPARE(driver.find<QLineEdit>("max_size").text(), "32 MiB");
        driver.press("Close");

        writeFile(scratchPath("profile.json"), R"({"max_size": "256M"})");
        gui::showProfileEditor(&driver.window, scratchPath("profile.json"));
        QVERIFY(driver.visibleText().contains("max_size is 256 MiB; it must be at most 128 MiB."));
        driver.find<QLineEdit>("max_size").setText("100M");
        verifyExport(driver.find<gui::BandChart>("Size"), "maximum 100 MiB");
        driver.press("Export as Code");
        QVERIFY(driver.find<QPlainTextEdit>("Code for").toPlainText().contains("max_size"));
    }
};

H5LOUPE_TEST(SmallScreenTest)
#include "small_screen_test.moc"
