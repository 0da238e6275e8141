#include "model/base/text.h"
#include "model/system/atomic_file.h"
#include "tests/support/test.h"

using namespace h5loupe;

class TextTest : public QObject
{
    Q_OBJECT

private slots:
    void printableEscapesWhatCouldControlATerminal()
    {
        QCOMPARE(printable("größe"), "größe");
        QCOMPARE(printable("a\x1b[2J\n"), "a\\x1b[2J\\x0a");
        QCOMPARE(printable("\xff\xc3"), "\\xff\\xc3");
        QCOMPARE(printable("\xc2\x9b"), "\\xc2\\x9b");
    }

    void theShellReadsBackWhatWasQuoted()
    {
        for (const std::string word :
             {"plain", "", "two words", "it's $(true) `true` \"x\"", "line\nbreak\\'", "\xff!*"}) {
            const auto echoed =
                test::runProgram("bash", {"-c", "printf %s " + QString::fromStdString(shellQuoted(word))});
            QCOMPARE(echoed.out.toStdString(), word);
        }
    }

    void savingNeverReplacesAnHdf5File()
    {
        const QString path = test::scratchPath("precious.h5");
        test::runPython("h5py.File(path, 'w', userblock_size=1024).close()", path);
        const QByteArray before = test::readFile(path);
        QVERIFY(!system::saveAtomically(path.toStdString(), "text"));
        QCOMPARE(test::readFile(path), before);

        const QString other = test::scratchPath("note.txt");
        QVERIFY(system::saveAtomically(other.toStdString(), "text"));
        QCOMPARE(test::readFile(other), "text");
    }
};

H5LOUPE_TEST(TextTest)
#include "text_test.moc"
