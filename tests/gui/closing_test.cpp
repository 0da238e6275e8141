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
    QString m_said;

    void answerDialog()
    {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            ++m_questions;
            m_said = box->text();
            QAbstractButton* chosen =
                box->button(box->standardButtons() == QMessageBox::Ok ? QMessageBox::Ok : m_answer);
            for (QAbstractButton* button : box->buttons()) {
                if (m_answer == QMessageBox::Yes && button->text() == "&Replace")
                    chosen = button;
            }
            chosen->click();
        } else if (auto* chooser = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            auto* name = chooser->findChild<QLineEdit*>("fileNameEdit");
            name->setText(m_recording);
            QTest::keyClick(name, Qt::Key_Return);
        }
    }

    static QStringList backups() { return QDir(scratchPath("data/h5loupe/unsaved")).entryList({"*.json"}); }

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

    void savingAsksBeforeItReplaces()
    {
        WindowDriver driver;
        watchABadBlock(driver);
        writeFile(m_recording, "a year of notes\n");
        m_answer = QMessageBox::Cancel;
        driver.trigger("Save Recording");
        QVERIFY2(m_said.contains("kept.json already exists. It holds 16 B"), qPrintable(m_said));
        QCOMPARE(readFile(m_recording), "a year of notes\n");
        m_answer = QMessageBox::Yes;
        driver.trigger("Save Recording");
        QCOMPARE(m_questions, 2);
        QVERIFY(monitor::isRecordingFile(m_recording.toStdString()));
    }

    void savingSparesAnHdf5FileAndAnInput()
    {
        WindowDriver driver;
        watchABadBlock(driver);
        m_answer = QMessageBox::Yes;
        const QByteArray data = readFile(scratchPath("torn.h5"));
        writeFile(m_recording, data);
        driver.trigger("Save Recording");
        QTRY_VERIFY(m_said.contains("it is an HDF5 file"));
        QCOMPARE(readFile(m_recording), data);

        const QByteArray counters = R"({"nbins": 1, "retries0": [4]})";
        writeFile(m_recording, counters);
        driver.window.monitor().openRecording(m_recording);
        settle();
        driver.trigger("Save Recording");
        QTRY_VERIFY(m_said.contains("never overwrites its input"));
        QCOMPARE(readFile(m_recording), counters);
    }

    void aBackupLastsAsLongAsItsWatchIsUnsaved()
    {
        {
            WindowDriver driver;
            watchABadBlock(driver);
            QCOMPARE(backups().size(), 1);
            QVERIFY(!WindowDriver().visibleText().contains("ended during a watch"));
            driver.trigger("Save Recording");
            QCOMPARE(backups(), QStringList());
        }
        {
            WindowDriver driver;
            watchABadBlock(driver);
            QCOMPARE(backups().size(), 1);
        }
        QCOMPARE(backups(), QStringList());
    }

    void theNextWindowOffersAWatchThatWasCutShort()
    {
        std::uint64_t failed = 0;
        QString backup;
        QByteArray content;
        {
            WindowDriver driver;
            failed = watchABadBlock(driver);
            driver.window.backUpWatches();
            backup = scratchPath("data/h5loupe/unsaved/" + backups().at(0));
            content = readFile(backup);
        }
        // A window that is killed leaves it there.
        writeFile(backup, content);
        WindowDriver driver;
        QVERIFY(driver.visibleText().contains("ended during a watch"));
        driver.press("Show Recording");
        QCOMPARE(driver.window.monitor().shownRecording().failedReads(), failed);
        driver.press("Save As");
        QCOMPARE(readFile(m_recording), content);
        QCOMPARE(backups(), QStringList());
        QVERIFY(!driver.visibleText().contains("ended during a watch"));
    }
};

H5LOUPE_TEST(ClosingTest)
#include "closing_test.moc"
