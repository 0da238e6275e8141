#include "gui/charts/bar_chart.h"
#include "gui/charts/line_chart.h"
#include "gui/picture/chunk_grid_view.h"
#include "gui/picture/plane_view.h"
#include "gui/reads/reads_hub.h"
#include "gui/structure/index_diagram.h"
#include "tests/driver/window_driver.h"
#include "tests/trace/fixtures.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QTabWidget>

using namespace h5loupe;

class ReadsWindowTest : public QObject
{
    Q_OBJECT

    static void startScript(test::WindowDriver& driver, const QString& script, const QString& path)
    {
        test::writeFile(test::scratchPath("script.py"), ("import h5py, sys\npath = sys.argv[1]\n" + script).toUtf8());
        driver.press("Run My Program");
        driver.find<QLineEdit>("Folder").setText(test::scratchPath(""));
        driver.enter("Command", QString("'%1' script.py '%2'").arg(test::pythonPath(), path));
    }

    static void awaitEnd(test::WindowDriver& driver)
    {
        test::waitUntil("the program", [&] { return !driver.window.reads().lab().isRunning(); });
        test::settle();
    }

    static void showTab(const test::WindowDriver& driver, int tab)
    {
        driver.find<QTabWidget>("Views of the reads").setCurrentIndex(tab);
        test::settle();
    }

private slots:
    void fromASlowScriptToItsCure()
    {
        test::WindowDriver driver;
        startScript(driver, "d = h5py.File(path)['tas']\nprint(sum(d[:, k, k].sum() for k in range(3)))",
                    test::mapsFile());
        awaitEnd(driver);
        QCOMPARE(driver.view().document().name(), "maps.h5");
        QVERIFY(driver.visibleText().contains("/tas: each of 160 chunks was read and unpacked 3 times"));
        QVERIFY(!driver.find<gui::LineChart>("Where and when").series()[2].points.isEmpty());
        const QWidget* cards = driver.find<QScrollArea>("Findings of the run").widget();
        QVERIFY(cards->height() <= cards->childrenRect().bottom() + 8);

        showTab(driver, 1);
        QCOMPARE(test::cellBeside(driver.find("Reads by object"), "/tas", 4), "480");
        QCOMPARE(driver.find<gui::ChunkGridView>("Reads of each chunk").cells()->numbers, std::vector(160, 3.0));
        driver.press("Chunk index");
        const auto& diagram = driver.find<gui::IndexDiagram>();
        QCOMPARE(diagram.readsOf(diagram.outline().levels.back().openNode()), 1);
        driver.goTo("/tas");
        QCOMPARE(driver.find<gui::PlaneView>("Chunk map").scale().high(), 3);

        driver.trigger("Reads");
        showTab(driver, 0);
        driver.press("Run with These Settings");
        awaitEnd(driver);
        const auto& runs = driver.find("Runs");
        QCOMPARE(test::cellBeside(runs, "Chunk reads", 1), "480");
        QCOMPARE(test::cellBeside(runs, "Chunk reads", 2), "160");
        QCOMPARE(test::cellBeside(runs, "Settings", 2), "42 MiB chunk cache");
        showTab(driver, 4);
        QCOMPARE(driver.find<QPlainTextEdit>("Output").toPlainText(), "480.0\n");

        const QString saved = test::scratchPath("saved.trace");
        driver.window.reads().lab().saveTrace(saved);
        test::settle();
        QCOMPARE(test::cliJson({"reads", saved})["chunk_reads"], 160);

        showTab(driver, 0);
        driver.press("Plan Chunks");
        QCOMPARE(test::cellBeside(driver.find("Planned reads"), ":, 0, 0", 3), "160 → 1");
    }

    void planningForTypedReads()
    {
        test::WindowDriver driver;
        driver.open(test::mapsFile());
        driver.goTo("/tas");
        driver.press("Chunk Plan");
        driver.enter("Selection to plan", "500");
        QVERIFY(driver.visibleText().contains("✕"));
        driver.enter("Selection to plan", "10:20, 10, 20");
        QCOMPARE(driver.find<gui::ChunkGridView>("Chunks touched now").cells()->countOf(picture::Mark::Number), 10);
        driver.enter("Chunk shape", "20x30x30");
        QCOMPARE(test::cellBeside(driver.find("Planned reads"), "10:20, 10, 20", 3), "10 → 1");
        QCOMPARE(test::cellBeside(driver.find("Planned reads"), "80, :, : (frame)", 3), "1 → 72");

        driver.press("Repack…");
        const QString copy = driver.find<QLineEdit>("Save as").text();
        driver.press("Save the Copy");
        test::waitUntil("the copy", [&] { return QFile::exists(copy); });
        QCOMPARE(test::runPython("print(h5py.File(path)['tas'].chunks)", copy).out, "(20, 30, 30)\n");
    }

    void retriesOfAStuckReaderAreShownLive()
    {
        const QString path = test::tornFile("torn.h5");
        test::WindowDriver driver;
        startScript(driver, "h5py.File(path, swmr=True)['grid'][...]", path);
        test::waitUntil("the file", [&] { return driver.window.currentView() != nullptr; });
        test::settle();
        showTab(driver, 2);
        const auto& chart = driver.find<gui::BarChart>("Retried by your program");
        test::waitUntil("the retry", [&] { return !chart.isEmpty(); });
        QCOMPARE(chart.bars().series[1].values[chart.bars().categories.indexOf("v2 B-tree leaf")], 1);
        driver.press("Stop");
        awaitEnd(driver);
        QVERIFY(driver.visibleText().contains("The program ended with signal 15"));
    }

    void aFailingProgramSaysWhy()
    {
        test::WindowDriver driver;
        startScript(driver, "sys.exit('<b>no data</b>')", "");
        awaitEnd(driver);
        QVERIFY(driver.visibleText().contains("The program ended with exit status 1. <b>no data</b>"));
        QVERIFY(driver.visibleText().contains("No read of an HDF5 file was seen"));
    }
};

H5LOUPE_TEST(ReadsWindowTest)
#include "reads_window_test.moc"
