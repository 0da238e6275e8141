#include "gui/widgets/data_table.h"
#include "tests/gui/fixtures.h"

using namespace h5loupe;
using namespace h5loupe::test;

class RewritingTest : public QObject
{
    Q_OBJECT

    const QString m_path = scratchPath("rewritten.h5");

    /// One dataset a name, all alike in the file, so that each order puts another name at the same addresses. The
    /// values are their letter's code.
    void write(const QString& names) const
    {
        runPython(QString(R"(
with h5py.File(path, "w", libver="latest") as f:
    run = f.create_group("run")
    for name in "%1":
        values = np.full((40, 40), ord(name), "i4")
        run.create_dataset(name, data=values, maxshape=(None, None), chunks=(2, 2)).attrs["letter"] = ord(name)
    f["latest"] = h5py.SoftLink("/run/" + name)
)")
                      .arg(names),
                  m_path);
    }

    void rewrite(const WindowDriver& driver, const QString& names) const
    {
        write(names);
        driver.trigger("Reload");
    }

    std::uint64_t addressOf(const QString& object) const
    {
        return askLibrary(m_path, "h5py.h5o.get_info(f['" + object + "'].id).addr").toULongLong();
    }

    static QString shownLetter(const WindowDriver& driver)
    {
        return QChar(cellBeside(driver.find("Attributes"), "letter").toInt());
    }

private slots:
    void init() { write("ab"); }

    void anObjectIsFoundAgainByItsPath()
    {
        WindowDriver driver;
        driver.open(m_path);
        const std::uint64_t first = addressOf("/run/a");
        // By address, so that only the scan knows its name.
        driver.goTo(hex(first));
        driver.trigger("Object");
        driver.goTo("/run/b");
        write("ba");
        QCOMPARE(addressOf("/run/b"), first);
        waitUntil("the new address", [&] { return driver.location().object().value == first; });
        settle();
        QCOMPARE(driver.location().path, "/run/b");
        QCOMPARE(shownLetter(driver), "b");
        driver.trigger("Reload");
        driver.press("Back");
        QCOMPARE(driver.location().path, "/run/a");
        QCOMPARE(shownLetter(driver), "a");
    }

    void anObjectThatIsGoneIsSaidToBeUntilItReturns()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo("/run/a");
        rewrite(driver, "cb");
        QVERIFY(driver.visibleText().contains("/run/a is no longer found"));
        QCOMPARE(driver.location().path, "/run");
        QCOMPARE(cellBeside(driver.find("Properties"), "Kind"), "group");
        QCOMPARE(driver.find("Objects").currentIndex().data(), "run");

        rewrite(driver, "cba");
        QVERIFY(!driver.visibleText().contains("no longer found"));
        QCOMPARE(shownLetter(driver), "a");

        rewrite(driver, "b");
        driver.press("Stay Here");
        QVERIFY(!driver.visibleText().contains("no longer found"));
        rewrite(driver, "ab");
        QCOMPARE(driver.location().path, "/run");
    }

    void aLinkIsReadAgain()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.clickRow("Objects", "latest");
        rewrite(driver, "ba");
        QCOMPARE(cellBeside(driver.find("Properties"), "Points to"), "/run/a");
    }

    void anIndexFollowsItsOwnerAndANodeDoesNot()
    {
        WindowDriver driver;
        driver.open(m_path);
        const QByteArray bytes = readFile(m_path);
        const qsizetype first = bytes.indexOf("BTHD");
        const qsizetype second = bytes.indexOf("BTHD", first + 1);
        driver.goTo(hex(first));
        driver.goTo(hex(bytes.indexOf("BTLF")));
        QCOMPARE(driver.location().path, "/run/a");

        rewrite(driver, "ab");
        QVERIFY(!driver.visibleText().contains("no longer found"));
        QCOMPARE(driver.location().place.ref.address.value, bytes.indexOf("BTLF"));

        rewrite(driver, "ba");
        QVERIFY(driver.visibleText().contains("leaf at " + hex(bytes.indexOf("BTLF")) + " is no longer found"));
        QCOMPARE(driver.location().place.ref.address.value, second);
        driver.press("Back");
        QVERIFY(!driver.visibleText().contains("no longer found"));
        QCOMPARE(driver.location().path, "/run/a");
        QCOMPARE(driver.location().place.ref.address.value, second);
    }

    void anOldScanLendsNoNames()
    {
        WindowDriver driver;
        driver.open(m_path);
        session::Document& document = driver.view().document();
        // No scan ever gets done from here on.
        connect(&document, &session::Document::scanProgressed, &document, &session::Document::cancelScan);
        rewrite(driver, "ba");
        QVERIFY(!document.isScanCurrent());

        driver.goTo(hex(addressOf("/run/b")));
        QCOMPARE(driver.location().path, std::nullopt);
        driver.trigger("B-tree List");
        driver.clickRow("B-trees", "/run/a");
        QCOMPARE(driver.location().path, "/run/a");
        QCOMPARE(driver.location().object().value, addressOf("/run/a"));
        QCOMPARE(driver.location().place.ref.address.value, readFile(m_path).lastIndexOf("BTHD"));
    }

    void aFileThatIsNotReloadedMisleadsNoMore()
    {
        WindowDriver driver;
        driver.trigger("Reload When the File Changes");
        driver.open(m_path);
        driver.goTo("/run/b");
        driver.trigger("Overview");
        write("ba");
        waitUntil("the change", [&] { return driver.visibleText().contains("has changed on disk"); });
        // The change may have been noticed while it was under way.
        QTRY_COMPARE_WITH_TIMEOUT(driver.location().object().value, addressOf("/run/b"), 60'000);
        // The Object page last showed this address, under the other name.
        driver.clickRow("Objects", "a");
        QCOMPARE(shownLetter(driver), "a");
        driver.trigger("Reload When the File Changes");
    }
};

H5LOUPE_TEST(RewritingTest)
#include "rewriting_test.moc"
