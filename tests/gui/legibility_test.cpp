// What is cut short, crowded out or put in code words, in a window of 1024 by 680.

#include "gui/color_scheme.h"
#include "gui/help/manual_browser.h"
#include "gui/widgets/chart_image.h"
#include "gui/widgets/labels.h"
#include "model/items/findings.h"
#include "model/items/set_tables.h"
#include "model/session/preferences.h"
#include "tests/driver/window_driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDir>
#include <QHelpEvent>
#include <QTabBar>
#include <QTabWidget>
#include <QTextBlock>
#include <QToolTip>

using namespace h5loupe;
using namespace h5loupe::test;

class LegibilityTest : public QObject
{
    Q_OBJECT

    static constexpr QSize narrow{1024, 680};
    QString m_path;

    static QByteArray drawingOf(const WindowDriver& driver, const QString& name)
    {
        return gui::ChartImage(&driver.find<QWidget>(name)).toSvg();
    }

private slots:
    void initTestCase()
    {
        m_path = scratchPath("legible/run.h5");
        QVERIFY(QDir().mkpath(scratchPath("legible")));
        runPython(R"(
with h5py.File(path, "w", libver="earliest") as f:
    f.create_dataset("time", data=np.arange(3000.), chunks=(1,))
    f.create_dataset("maps", data=np.ones((40, 30, 20)), chunks=(1, 30, 20))
    mapping = h5py.VirtualLayout((40, 30, 20), "f8")
    mapping[:] = h5py.VirtualSource(".", "/maps", (40, 30, 20))
    f.create_virtual_dataset("alias", mapping)
whole = open(path, "rb").read()
open(path.replace("run.h5", "cut.h5"), "wb").write(whole[:-2048])
)",
                  m_path);
    }

    void everyTabAndButtonIsInSightWhole()
    {
        WindowDriver driver(narrow);
        driver.open(m_path);
        driver.goTo("/maps");
        driver.press("Chunk Plan");
        QVERIFY(driver.find<QWidget>("Selection to plan for").width() >= 150);
        auto& views = driver.find<QTabWidget>("Views");
        QVERIFY(views.tabBar()->rect().contains(views.tabBar()->tabRect(views.count() - 1)));
        QVERIFY(views.rect().contains(views.cornerWidget()->geometry()));
        for (int tab = 0; tab < views.count(); ++tab) {
            views.setCurrentIndex(tab);
            settle();
            for (const QAbstractButton* button : views.findChildren<QAbstractButton*>()) {
                const int needed = button->fontMetrics().size(Qt::TextShowMnemonic, button->text()).width();
                QVERIFY2(!button->isVisible() || button->width() >= needed + 4, qPrintable(button->text()));
            }
        }
    }

    void aRemedyIsNeverCut()
    {
        WindowDriver driver({860, 600});
        driver.open(m_path);
        const auto& list = driver.find("Findings");
        QFont large = list.font();
        large.setPointSizeF(large.pointSizeF() * 1.3);
        driver.find("Findings").setFont(large);
        driver.press("Show or fold away");
        driver.unfoldFindings();
        const QModelIndex remedy = findRow(list, "tiny_chunks").siblingAtColumn(items::FindingRemedy);
        QCOMPARE(remedy.data(), "Save a rechunked copy…");
        QVERIFY(list.visualRect(remedy).width() >= list.sizeHintForIndex(remedy).width());
    }

    void aLineThatIsCutSaysSoAndKeepsTheRest()
    {
        const std::unique_ptr<QLabel> label(gui::headingLabel("chunk index of a dataset with a <b>long</b> name"));
        label->setFixedSize(90, 20);
        label->show();
        QVERIFY(gui::ChartImage(label.get()).toSvg().contains("…"));
        QHelpEvent hover(QEvent::ToolTip, {}, {});
        QApplication::sendEvent(label.get(), &hover);
        QVERIFY(QToolTip::text().contains("a &lt;b&gt;long&lt;/b&gt; name"));
    }

    void findingsAreNamedInWords()
    {
        WindowDriver driver(narrow);
        driver.open(scratchPath("legible"));
        const QString note = cellBeside(driver.find("Verdicts"), "cut.h5", items::VerdictNote);
        QCOMPARE(note, "2 KiB missing from the end, and 1 more finding");
        driver.open(m_path);
        driver.trigger("Save a Repacked Copy");
        QVERIFY(driver.visibleText().contains("Finding: 3,000 chunks of 8 bytes"));
        QVERIFY(!driver.visibleText().contains("tiny_chunks"));
    }

    void axesAndColourBarsHaveTitles()
    {
        WindowDriver driver(narrow);
        driver.open(m_path);
        driver.goTo("/maps");
        for (const char* picture : {"Picture of the values", "Chunk map"})
            QVERIFY2(drawingOf(driver, picture).contains("axis 1") && drawingOf(driver, picture).contains("axis 2"),
                     picture);
        driver.press("Chunk Plan");
        QVERIFY(drawingOf(driver, "Chunks touched now").contains("chunks touched"));
    }

    void aSourceInTheSameFileIsNoDot()
    {
        WindowDriver driver(narrow);
        driver.open(m_path);
        driver.goTo("/alias");
        QVERIFY(driver.visibleText().contains("From /maps in this file"));
    }

    void closeTakesOnlyWhatIsInSight()
    {
        WindowDriver driver(narrow);
        driver.open(scratchPath("legible"));
        const QAbstractItemView& verdicts = driver.find("Verdicts");
        driver.press("Retry Charts");
        QVERIFY(!verdicts.isVisible());
        driver.trigger("Close");
        QCOMPARE(driver.find("Verdicts").model()->rowCount(), 2);
    }

    void anOpenManualFollowsTheColours()
    {
        auto& preferences = session::Preferences::instance();
        preferences.setColorScheme(session::ColorScheme::Light);
        gui::followColorScheme();
        gui::ManualBrowser page;
        page.setSource(gui::ManualBrowser::urlOf("window.md"));
        page.show();
        preferences.setColorScheme(session::ColorScheme::Dark);
        settle();
        QTextBlock code = page.document()->begin();
        while (code.isValid() && !code.blockFormat().hasProperty(QTextFormat::BlockCodeFence))
            code = code.next();
        const QColor shade = code.blockFormat().background().color();
        preferences.setColorScheme(session::ColorScheme::System);
        QVERIFY(code.isValid() && shade.lightness() < 80);
    }
};

H5LOUPE_TEST(LegibilityTest)
#include "legibility_test.moc"
