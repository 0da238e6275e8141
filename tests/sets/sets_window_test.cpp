#include "gui/files/verdicts_view.h"
#include "gui/widgets/data_table.h"
#include "model/diagnosis/headline.h"
#include "model/items/set_tables.h"
#include "model/session/picture_reader.h"
#include "model/session/preferences.h"
#include "tests/driver/window_driver.h"
#include "tests/support/test.h"

#include <QDir>
#include <QFileDialog>
#include <QInputDialog>
#include <QProcess>
#include <QTabWidget>
#include <QTest>

using namespace h5loupe;
using namespace h5loupe::test;

class SetsWindowTest : public QObject
{
    Q_OBJECT

    /// Runs the script in a new folder, with the shared samples at hand.
    static QString folderWith(const QString& name, const QString& script)
    {
        QString folder = scratchPath(name);
        runPython("sys.dont_write_bytecode = True\nsys.path.append('" H5LOUPE_SCRIPT_CHECKS
                  "')\nfrom samples import *\nos.mkdir(path)\nos.chdir(path)\n" +
                      script,
                  folder);
        return folder;
    }

    static void doubleClickRow(const WindowDriver& driver, const QString& viewName, const QString& text)
    {
        driver.clickRow(viewName, text);
        const QAbstractItemView& view = driver.find(viewName);
        QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(findRow(view, text)).center());
        settle();
    }

    static QString serve(QProcess& server, const QString& path)
    {
        qputenv("no_proxy", "127.0.0.1");
        server.start(pythonPath(), {"-B", H5LOUPE_SCRIPT_CHECKS "/web.py", path});
        waitUntil("the server", [&] { return server.canReadLine(); });
        return server.readLine().trimmed();
    }

private slots:
    void aHeadlineNamesWhatIsLacking()
    {
        const auto headline = [](const std::string& file, sets::SourceState state) {
            return diagnosis::headlineOf(
                {.code = diagnosis::FindingCode::MissingSource,
                 .cause = diagnosis::LackingSource{{.file = file, .object = "/frames", .state = state}}});
        };
        QCOMPARE(headline("part.h5", sets::SourceState::Missing), "Missing source: part.h5");
        QCOMPARE(headline("part.h5", sets::SourceState::NoObject), "Missing source: part.h5:/frames");
        QCOMPARE(headline(".", sets::SourceState::NoObject), "Missing source: /frames");
        QCOMPARE(headline("part.h5", sets::SourceState::TooShort), "Unusable source: part.h5");
    }

    void aLinkOpensItsTarget()
    {
        const QString folder = folderWith("links", "write_run('.')\nos.remove('part_2.h5')");
        WindowDriver driver;
        driver.open(folder + "/master.h5");
        driver.clickRow("Findings", "/link_2");
        QVERIFY2(driver.visibleText().contains("Cannot find /link_2: part_2.h5 is missing"),
                 qPrintable(driver.visibleText()));
        driver.clickRow("Objects", "link_1");
        driver.press("Open /frames in part_1.h5");
        QCOMPARE(driver.view().document().name(), "part_1.h5");
        QCOMPARE(driver.location().path, "/frames");
        driver.trigger("Close");
        doubleClickRow(driver, "Objects", "link_0");
        QCOMPARE(driver.view().document().name(), "part_0.h5");
    }

    void thePictureSaysWhichFileGivesWhichFrames()
    {
        const QString folder = folderWith("frames", "write_run('.')\nos.remove('part_2.h5')");
        WindowDriver driver;
        driver.open(folder + "/master.h5");
        driver.goTo("/all");
        auto& reader = *driver.view().findChild<session::PictureReader*>();
        const auto showFrame = [&](std::uint64_t frame) {
            picture::Plane plane = reader.plane();
            plane.origin[0] = frame;
            reader.setPlane(plane);
            settle();
        };
        showFrame(6);
        QCOMPARE(reader.describeValue({0, 3}), "[6, 0, 3] = 10259");
        QCOMPARE(reader.describeChunk({0, 3}), "Mapping 1 fills [5:10, 0:16, 0:16] from part_1.h5:/frames.");
        QVERIFY(driver.visibleText().contains("From part_1.h5"));
        showFrame(12);
        QCOMPARE(reader.frame()->cells.countOf(picture::Mark::Unreadable), 256U);
        QVERIFY(reader.describeValue({0, 3}).contains("part_2.h5 is missing"));

        driver.press("Sources");
        QCOMPARE(cellBeside(driver.find("Sources"), "[10:15", items::SourceCondition), "part_2.h5 is missing");
        doubleClickRow(driver, "Sources", "part_1.h5");
        QCOMPARE(driver.view().document().name(), "part_1.h5");
    }

    void rawStorageOutsideTheFolderWaitsForTheButton()
    {
        const QString folder = folderWith(
            "raw",
            "os.mkdir('in')\nopen('far', 'w').write('A')\n"
            "with h5py.File('in/m.h5', 'w') as f: f.create_dataset('d', (1,), 'u1', external=[(path + '/far', 0, 1)])");
        WindowDriver driver;
        driver.open(folder + "/in/m.h5");
        driver.goTo("/d");
        QVERIFY(driver.visibleText().contains("outside the file's folder"));
        driver.press("Read It");
        QCOMPARE(cellBeside(driver.find("Values"), "0"), "65");
    }

    void theFilesViewGivesEachMembersState()
    {
        const QString folder = folderWith(
            "members", "write_run('.')\nos.remove('part_2.h5')\nos.truncate('part_1.h5', 5000)\n"
                       "with h5py.File('f%d.h5', 'w', driver='family', memb_size=4096) as f: f['d'] = np.arange(1000)");
        WindowDriver driver;
        driver.open(folder + "/master.h5");
        driver.trigger("Files");
        QStringList states;
        for (const char* name : {"master.h5", "part_0.h5", "part_1.h5", "part_2.h5"})
            states << cellBeside(driver.find("Verdicts"), name, items::VerdictState);
        QCOMPARE(states, (QStringList{"warning", "structure sound", "damaged", "unreadable"}));

        driver.open(folder + "/f0.h5");
        driver.trigger("Files");
        QCOMPARE(cellBeside(driver.find("Verdicts"), "f2.h5", items::VerdictState), "present");
    }

    void aFolderFillsATableThatSortsExportsAndOpens()
    {
        const QString folder =
            folderWith("archive", "write_run('=a')\nwrite_run('b')\nos.truncate('b/part_1.h5', 5000)");
        WindowDriver driver;
        driver.open(folder);
        auto& table = driver.find<gui::DataTable>("Verdicts");
        QCOMPARE(table.model()->rowCount(), 8);
        QCOMPARE(findRow(table, "b/part_1.h5").row(), 0);
        table.sortByColumn(items::VerdictFile, Qt::DescendingOrder);
        QCOMPARE(findRow(table, "b/part_2.h5").row(), 0);

        QTimer::singleShot(0, [&] {
            auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            dialog->selectFile(folder + ".csv");
            static_cast<QDialog*>(dialog)->accept();
        });
        driver.press("Export CSV");
        QCOMPARE(runPython("import csv\nrows = list(csv.DictReader(open(path)))\nprint(len(rows), [r['bytes'] for r in "
                           "rows if r['state'] == 'damaged'])",
                           folder + ".csv")
                     .out,
                 "8 ['5000']\n");

        doubleClickRow(driver, "Verdicts", "=a/part_2.h5");
        QCOMPARE(driver.view().document().absolutePath(), folder + "/=a/part_2.h5");
    }

    void aUrlIsBrowsedLazilyAndKeepsItsQuery()
    {
        QProcess server;
        const QString url = serve(server, folderWith("served", "write_scattered('f.h5')") + "/f.h5");
        WindowDriver driver;
        driver.trigger("Open URL");
        auto* dialog = driver.window.findChild<QInputDialog*>();
        dialog->setTextValue(url + "?key=s3cret");
        dialog->accept();
        settle();
        const source::Remote& remote = *driver.view().document().file()->source()->remote();
        driver.goTo("/beam1/field4");
        const std::uint64_t browsing = remote.traffic().requests;
        QTRY_VERIFY(driver.visibleText().contains(QString("%1 requests").arg(browsing)));
        driver.trigger("Cache");
        QVERIFY(driver.visibleText().contains("needs a local file"));

        driver.trigger("Overview");
        driver.press("Scan");
        QVERIFY(remote.traffic().requests > 2 * browsing);
        QVERIFY(driver.visibleText().contains("range requests"));
        driver.press("Copy for Remote Reading");
        QVERIFY(driver.find<QLineEdit>("Command").text().startsWith("h5loupe-cli repack \"$URL\" "));
        driver.enter("Save as", scratchPath("fetched.h5"));
        QTRY_VERIFY_WITH_TIMEOUT(driver.visibleText().contains("proved equal"), 60'000);
        QVERIFY(!(driver.visibleText() + driver.window.windowTitle() +
                  session::Preferences::instance().recentFiles().join(' '))
                     .contains("s3cret"));
        server.closeWriteChannel();
        server.waitForFinished();
    }

    void aFaultOfTheServerIsNamedAndAReloadEndsIt()
    {
        QProcess server;
        const QString path = folderWith("failing", "write_scattered('f.h5')") + "/f.h5";
        WindowDriver driver;
        driver.open(serve(server, path));
        writeFile(path + ".broken", {});
        driver.press("Scan");
        QTRY_VERIFY(driver.visibleText().contains("the server answered 404"));
        QVERIFY(driver.view().document().scan() == nullptr);

        QFile::remove(path + ".broken");
        driver.press("Reload");
        QCOMPARE(driver.view().document().scan()->objects.size(), 64U);
        QVERIFY(!driver.visibleText().contains("answered 404"));
        server.closeWriteChannel();
        server.waitForFinished();
    }
};

H5LOUPE_TEST(SetsWindowTest)
#include "sets_window_test.moc"
