#include "gui/object/value_preview.h"
#include "model/hdf5/handle.h"
#include "model/session/library_version.h"
#include "tests/gui/fixtures.h"

#include <QSignalSpy>

#include <csignal>

using namespace h5loupe;
using namespace h5loupe::test;

class ValuesTest : public QObject
{
    Q_OBJECT

    QString m_path = scratchPath("values.h5");

    static void waitForValues(const WindowDriver& driver)
    {
        waitUntil("the values", [&] { return !driver.find<gui::ValuePreview>().worker().isBusy(); });
    }

    static QString valueAt(const WindowDriver& driver, int row, int column)
    {
        waitForValues(driver);
        return driver.find("Values").model()->index(row, column + 1).data().toString();
    }

private slots:
    void initTestCase()
    {
        runPython(R"(
with h5py.File(path, "w") as f:
    f["cube"] = np.arange(3 * 250 * 30).reshape(3, 250, 30)
    f["largest"] = np.uint64(2**64 - 1)
    f["single"] = np.array([0.1], ">f4")
    f["half"] = np.array([1.5], "f2")
    f["text"] = ["<b>µ</b>\n"]
    f["fixed"] = np.array([b"ab"], "S5")
    f["flag"] = [True]
    f["table"] = np.array([(1, (2.5, 3))], [("id", "i1"), ("at", "2f8")])
    f.create_dataset("ragged", (1,), h5py.vlen_dtype("i4"))[0] = [4, 5]
    f["none"] = np.zeros((0, 3))
    np.arange(9, 13, dtype="i4").tofile(path + ".raw")
    f.create_dataset("outside", (4,), "i4", external=[(path + ".raw", 0, 16)])
    f.create_dataset("packed", (4,), "i4", chunks=(4,), compression=32123, allow_unknown_filter=True).id.write_direct_chunk((0,), b"x")
    f["soft"] = h5py.SoftLink("cube")
)",
                  m_path);
    }

    void showsEachKindOfValue()
    {
        WindowDriver driver;
        driver.open(m_path);
        const QList<std::pair<QString, QString>> expected{{"largest", "18446744073709551615"},
                                                          {"single", "0.1"},
                                                          {"half", "1.5"},
                                                          {"text", "<b>µ</b>\\x0a"},
                                                          {"fixed", "ab"},
                                                          {"flag", "TRUE"},
                                                          {"ragged", "[4, 5]"},
                                                          {"none", ""},
                                                          {"table", "1"}};
        for (const auto& [name, value] : expected) {
            driver.clickRow("Objects", name);
            QCOMPARE(valueAt(driver, 0, 0), value);
        }
        QCOMPARE(valueAt(driver, 0, 1), "[2.5, 3]");
    }

    void pagesThroughADataset()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.clickRow("Objects", "soft");
        driver.press("Go to /cube");
        QCOMPARE(valueAt(driver, 1, 2), "32");
        driver.press("Next rows");
        QCOMPARE(valueAt(driver, 0, 0), "3000");
        driver.press("Next columns");
        QCOMPARE(valueAt(driver, 0, 9), "3029");
        driver.enter("Coordinates", "[2, 249, 29]");
        QCOMPARE(valueAt(driver, 0, 0), "22499");
        driver.enter("Coordinates", "3");
        QVERIFY(driver.visibleText().contains("from 0 to 2"));
    }

    void asksBeforeOpeningOtherFiles()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.clickRow("Objects", "outside");
        QCOMPARE(valueAt(driver, 0, 0), "");
        driver.press("Read Anyway");
        QCOMPARE(valueAt(driver, 3, 0), "12");
    }

    void namesAMissingFilter()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.clickRow("Objects", "packed");
        waitForValues(driver);
        QVERIFY(driver.visibleText().contains("filter 32123"));
    }

    void outlivesAKilledWorker()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.clickRow("Objects", "cube");
        waitForValues(driver);
        const auto worker = static_cast<pid_t>(driver.find<gui::ValuePreview>().worker().processId());
        QVERIFY(worker > 0);
        kill(worker, SIGSTOP);
        driver.press("Next rows");
        QCOMPARE(cellBeside(driver.find("Properties"), "Shape"), "3 × 250 × 30");
        kill(worker, SIGKILL);
        QTRY_VERIFY(driver.visibleText().contains("stopped while reading values"));
        driver.press("Try Again");
        QCOMPARE(valueAt(driver, 0, 0), "3000");
    }

    void saysWhenTheLibraryIsTooOld()
    {
        const session::LibraryVersion version;
        QVERIFY(QSignalSpy(&version, &session::LibraryVersion::answered).wait(60'000));
        QCOMPARE(version.tooOldNotice({H5_VERS_MAJOR, H5_VERS_MINOR}), "");
        QVERIFY(
            version.tooOldNotice({H5_VERS_MAJOR, H5_VERS_MINOR + 2}).contains(QString::fromStdString(hdf5::version())));
    }
};

H5LOUPE_TEST(ValuesTest)
#include "values_test.moc"
