#include "model/format/file/open_file.h"
#include "model/session/link_search.h"
#include "tests/gui/fixtures.h"

#include <QTreeView>

using namespace h5loupe;
using namespace h5loupe::test;

class DepthTest : public QObject
{
    Q_OBJECT

    const QString m_path = scratchPath("deep.h5");

    /// Groups g1, g2 and so on, each inside the last.
    void write(int depth) const
    {
        runPython(QString(R"(
with h5py.File(path, "w") as f:
    group = f.id
    for level in range(1, %1 + 1):
        group = h5py.h5g.create(group, b"g" + str(level).encode())
    h5py.Group(group).attrs["depth"] = level
)")
                      .arg(depth),
                  m_path);
    }

    static QString pathDownTo(int depth, int from = 1)
    {
        QString path;
        for (int level = from; level <= depth; ++level)
            path += "/g" + QString::number(level);
        return path;
    }

    static QStringList shownRows(const QTreeView& tree)
    {
        QStringList rows;
        for (QModelIndex row = tree.model()->index(0, 0); row.isValid(); row = tree.indexBelow(row))
            rows << row.data().toString();
        return rows;
    }

private slots:
    void init() { write(3000); }

    void theTreeTakesAShortcut()
    {
        WindowDriver driver;
        driver.open(m_path);
        auto& tree = driver.find<QTreeView>("Objects");
        driver.goTo(pathDownTo(3000));
        QCOMPARE(shownRows(tree), QStringList({"/", "g1", "…/g2999", "g3000"}));
        QCOMPARE(tree.currentIndex().data(), "g3000");
        QCOMPARE(cellBeside(driver.find("Attributes"), "depth"), "3000");

        driver.clickRow("Objects", "…/g2999");
        QCOMPARE(driver.location().path, pathDownTo(2999).toStdString());
        QCOMPARE(driver.location().object().value,
                 askLibrary(m_path, "h5py.h5o.get_info(f['" + pathDownTo(2999) + "'].id).addr").toULongLong());

        write(2000);
        driver.trigger("Reload");
        QCOMPARE(driver.location().path, pathDownTo(2000).toStdString());
        QCOMPARE(shownRows(tree), QStringList({"/", "g1", "…/g1999", "g2000"}));

        driver.goTo(pathDownTo(10));
        driver.expandRow("Objects", "g10");
        driver.clickRow("Objects", "g11");
        QCOMPARE(shownRows(tree).join('/'), '/' + pathDownTo(11));
        QCOMPARE(driver.location().path, pathDownTo(11).toStdString());
    }

    void aVeryLongPathIsTakenWhole()
    {
        write(7000);
        WindowDriver driver;
        driver.open(m_path);
        driver.goTo(pathDownTo(7000));
        QCOMPARE(cellBeside(driver.find("Attributes"), "depth"), "7000");
        driver.goTo(pathDownTo(7001));
        QVERIFY(driver.visibleText().contains("there is no \"g7001\""));
        QVERIFY(driver.visibleText().size() < 2000);
    }

    void aMatchShowsTheEndOfItsPathAndLeadsToAllOfIt()
    {
        WindowDriver driver;
        driver.open(m_path);
        driver.enter("Filter objects", "G3000");
        waitUntil("the match", [&] { return driver.visibleText().contains("1 match"); });
        driver.clickRow("Matching objects", "…" + pathDownTo(3000, 2901));
        QCOMPARE(driver.location().path, pathDownTo(3000).toStdString());
    }

    void aPathMatchesAcrossItsNames()
    {
        constexpr int depth = 40;
        write(depth);
        const auto file = format::openFile(m_path.toStdString()).value();
        for (const QString& text :
             QStringList{"/", "/G1", "9/", "7/g18/G19/g2", "/g39/g40", "g40/", "1/g3", pathDownTo(30)}) {
            QStringList expected;
            for (int level = 1; level <= depth; ++level)
                expected << pathDownTo(level);
            const session::LinkMatches found = session::searchLinks(*file, nullptr, text, {});
            QStringList paths;
            for (const session::LinkMatches::Match& match : found.matches)
                paths << QString::fromStdString(match.path());
            QCOMPARE(paths, expected.filter(text, Qt::CaseInsensitive));
        }
    }
};

H5LOUPE_TEST(DepthTest)
#include "depth_test.moc"
