#include "gui/retry/retry_page.h"
#include "model/monitor/recording_file.h"
#include "tests/gui/fixtures.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QTimer>

using namespace h5loupe;
using namespace h5loupe::test;

class ClosingTest : public QObject
{
    Q_OBJECT

    const QString m_recording = scratchPath("kept.json");
    QTimer m_user;
    QMessageBox::StandardButton m_answer = QMessageBox::Cancel;
    int m_questions = 0;

    void answerDialog()
    {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            ++m_questions;
            box->button(m_answer)->click();
        } else if (auto* chooser = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            auto* name = chooser->findChild<QLineEdit*>("fileNameEdit");
            name->setText(m_recording);
            QTest::keyClick(name, Qt::Key_Return);
        }
    }

    /// Returns the failed reads.
    static std::uint64_t watchABadBlock(WindowDriver& driver)
    {
        const QString path = scratchPath("torn.h5");
        runPython(R"(
with h5py.File(path, 'w', libver='latest') as f: f.create_dataset('rows', data=np.ones(3), maxshape=(None,), chunks=(1,))
with open(path, 'r+b') as raw: raw.seek(raw.read().index(b'EAIB') + 14); raw.write(b'torn')
)",
                  path);
        driver.open(path);
        const monitor::Recording& recording = driver.view().retryPage().shownRecording();
        driver.trigger("Start Watching");
        waitUntil("a failed read", [&] { return recording.failedReads() > 0; });
        driver.trigger("Pause Watching");
        return recording.failedReads();
    }

private slots:
    void initTestCase()
    {
        connect(&m_user, &QTimer::timeout, this, &ClosingTest::answerDialog);
        m_user.start(10);
    }

    void init()
    {
        m_questions = 0;
        QFile::remove(m_recording);
    }

    void anUnsavedRecordingIsOfferedForSaving()
    {
        WindowDriver driver;
        const std::uint64_t failed = watchABadBlock(driver);
        m_answer = QMessageBox::Cancel;
        QVERIFY(!driver.window.close());
        driver.trigger("Close");
        QVERIFY(m_questions == 2 && driver.window.currentView() != nullptr);
        m_answer = QMessageBox::Save;
        driver.trigger("Close");
        QCOMPARE(driver.window.currentView(), nullptr);
        QCOMPARE(monitor::loadRecording(m_recording.toStdString())->failedReads(), failed);
    }

    void itCanBeDiscarded()
    {
        WindowDriver driver;
        watchABadBlock(driver);
        m_answer = QMessageBox::Discard;
        QVERIFY(driver.window.close());
        QVERIFY(m_questions == 1 && !QFile::exists(m_recording));
    }

    void aSavedOneClosesWithoutAQuestion()
    {
        WindowDriver driver;
        watchABadBlock(driver);
        driver.trigger("Save Recording");
        QVERIFY(driver.window.close());
        QVERIFY(m_questions == 0 && QFile::exists(m_recording));
    }
};

H5LOUPE_TEST(ClosingTest)
#include "closing_test.moc"
