#include "gui/cure/compare_dialog.h"
#include "gui/cure/copy_dialog.h"
#include "tests/gui/fixtures.h"

#include <QDir>
#include <QLineEdit>
#include <QProgressBar>

using namespace h5loupe;
using namespace h5loupe::test;

class CuringTest : public QObject
{
    Q_OBJECT

    QDir m_folder{scratchPath("cures")};
    const QString m_path = m_folder.filePath("run.h5");

    QStringList names() const { return QDir(m_folder.path()).entryList(QDir::Files | QDir::Hidden); }

    static void saveAndAwait(const WindowDriver& driver)
    {
        driver.press("Save the Copy");
        const auto* progress = driver.find<gui::CopyDialog>().findChild<QProgressBar*>();
        waitUntil("the copy", [&] { return !progress->isVisible(); });
    }

private slots:
    void init() { QVERIFY(m_folder.removeRecursively() && m_folder.mkpath(m_folder.path())); }

    void severalRemediesMakeOneCopy()
    {
        runPython(R"(
with h5py.File(path, 'w') as f:
    f.create_dataset('a&<b>', data=np.arange(3000.), chunks=(1,))
    f.create_dataset('wide', data=np.ones((3, 20)), maxshape=(None, 20), chunks=(4096, 20))
    f['plain'] = np.zeros(100000)
)",
                  m_path);
        WindowDriver driver;
        driver.open(m_path);
        driver.clickRow("Findings", "tiny_chunks");
        driver.press("Save a rechunked copy");
        driver.press("Tick All Cures");
        driver.press("Compress");
        const QString command = driver.find<QLineEdit>("Command").text();
        saveAndAwait(driver);

        const QString copy = m_folder.filePath("run-repacked.h5");
        QCOMPARE(names(), (QStringList{"run-repacked.h5", "run.h5"}));
        const QString facts = "f['a&<b>'].chunks, f['a&<b>'][2999], f['wide'].chunks, f['plain'].compression";
        QCOMPARE(askLibrary(copy, facts), "(3000,) 2999.0 (3, 20) gzip");
        const auto& figures = driver.find("Before and after");
        QCOMPARE(cellBeside(figures, "Chunks", 1), "3,001");
        QCOMPARE(cellBeside(figures, "Chunks", 2), "3");
        QVERIFY2(cellBeside(figures, "Findings", 1).contains("oversized chunks, tiny chunks"),
                 qPrintable(cellBeside(figures, "Findings", 1)));
        QCOMPARE(cellBeside(figures, "Findings", 2), "none");
        driver.press("Open the Copy");
        QCOMPARE(driver.view().document().name(), "run-repacked.h5");

        QVERIFY(QFile::remove(copy));
        QCOMPARE(runProgram("bash", {"-c", "PATH=\"${0%/*}:$PATH\"; " + command, cliPath()}).status, 0);
        QCOMPARE(askLibrary(copy, facts), "(3000,) 2999.0 (3, 20) gzip");
    }

    void aCrashedFileIsMended()
    {
        runPython("f = h5py.File(path, 'w', libver='latest')\nf['a'] = [4, 5]\nf.flush()\nos._exit(0)", m_path);
        WindowDriver driver;
        driver.open(m_path);
        driver.press("Save a mended copy");
        saveAndAwait(driver);
        QVERIFY2(driver.visibleText().contains("Cleared the write flag."), qPrintable(driver.visibleText()));
        QCOMPARE(askLibrary(m_folder.filePath("run-mended.h5"), "f['a'][1]"), "5");
    }

    void aRefusalIsSaidAndCanBeCorrected()
    {
        runPython("h5py.File(path, 'w')['a'] = np.ones((4, 5))", m_path);
        const QByteArray original = readFile(m_path);
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo("/a");
        driver.trigger("Save a Repacked Copy");
        driver.press("Rechunk /a");
        driver.find<QLineEdit>("Rechunk /a").insert("9x9");
        saveAndAwait(driver);
        QVERIFY2(driver.visibleText().contains("exceed its largest shape"), qPrintable(driver.visibleText()));

        driver.press("Rechunk /a");
        driver.find<QLineEdit>("Save as").setText(m_path);
        saveAndAwait(driver);
        QVERIFY(driver.visibleText().contains("never replaces anything"));
        QCOMPARE(names(), QStringList{"run.h5"});
        QCOMPARE(readFile(m_path), original);

        driver.find<QLineEdit>("Save as").setText(m_folder.filePath("other.h5"));
        saveAndAwait(driver);
        QVERIFY(driver.visibleText().contains("proved equal"));
    }

    void cancelLeavesNothing()
    {
        // A small file of 16 GiB of values, all of which a repack verifies.
        runPython(R"(
import zlib
d = h5py.File(path, 'w').create_dataset('a', (4096, 2**22), 'u1', chunks=(1, 2**22), compression='gzip')
packed = zlib.compress(bytes(2**22))
for row in range(4096): d.id.write_direct_chunk((row, 0), packed)
)",
                  m_path);
        WindowDriver driver;
        driver.open(m_path);
        driver.trigger("Save a Repacked Copy");
        driver.press("Save the Copy");
        const auto& progress = driver.find<QProgressBar>("Progress of the copy");
        waitUntil("the writing", [&] { return progress.text().startsWith("Writing"); });
        QCOMPARE(names().size(), 2);
        driver.press("Cancel");
        QVERIFY(driver.visibleText().contains("Cancelled"));
        QCOMPARE(names(), QStringList{"run.h5"});
    }

    void compareTellsContentFromStorage()
    {
        runPython(R"(
for name, last, chunks in (path, 9, None), (path + '.other', 7, (2,)):
    with h5py.File(name, 'w') as f:
        f['changed'] = [1, 2, last]
        f.create_dataset('recut', data=np.arange(8), chunks=chunks)
)",
                  m_path);
        WindowDriver driver;
        driver.open(m_path);
        (new gui::CompareDialog(driver.view().navigator(), m_path + ".other", &driver.view()))->show();
        settle();
        QVERIFY(driver.visibleText().contains("The content differs in 1 place."));
        const auto& differences = driver.find("Differences");
        QCOMPARE(cellBeside(differences, "/changed", 3), "9");
        QCOMPARE(cellBeside(differences, "/changed", 4), "7");
        QCOMPARE(cellBeside(differences, "/recut", 0), "Storage only");
        driver.clickRow("Differences", "/recut");
        QCOMPARE(driver.location().path.value(), "/recut");
    }
};

H5LOUPE_TEST(CuringTest)
#include "curing_test.moc"
