#include "model/output/output_file.h"
#include "tests/output/fixtures.h"

using namespace h5loupe;
using namespace h5loupe::test;

class ReplacingTest : public QObject
{
    Q_OBJECT

    const QString m_input = growingFile("input.h5");
    const QString m_output = scratchPath("output");

    QStringList record() const { return {"watch", m_input, "--seconds", "0", "--record", m_output}; }
    QStringList tune() const
    {
        return {"cache", "tune", m_input, "--workload", "walk", "--seconds", "0.1", "--save", m_output};
    }

private slots:
    void init() { QFile::remove(m_output); }

    void anotherKindNeedsForce_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("text") << QByteArray("a year of notes on OHDR and TREE\n");
        QTest::newRow("netCDF-3") << "CDF\x01" + QByteArray(2000, 0);
        QTest::newRow("other JSON") << QByteArray(R"({"name": "thesis", "version": 1})");
        QTest::newRow("a program's counters") << QByteArray(R"({"nbins": 1, "retries0": [4]})");
        QTest::newRow("a later release's") << QByteArray(R"({"format": "h5loupe-recording", "version": 9})");
    }

    void anotherKindNeedsForce()
    {
        QFETCH(QByteArray, content);
        for (const QStringList& words : {record(), tune()}) {
            writeFile(m_output, content);
            const Output output = runCli(words);
            VERIFY_REFUSAL(output, "--force");
            QCOMPARE(output.out, "");
            QCOMPARE(readFile(m_output), content);
            QCOMPARE(runCli(words + QStringList{"--force"}).status, 0);
            QVERIFY(readFile(m_output) != content);
        }
    }

    void anEmptyFileOrItsOwnKindIsReplaced()
    {
        writeFile(m_output, "");
        QCOMPARE(runCli(record()).status, 0);
        QCOMPARE(runCli(record() + QStringList{"--attempts", "5"}).status, 0);
        QVERIFY(readFile(m_output).contains(R"("attempts":5)"));
        VERIFY_REFUSAL(runCli(tune()), "not a valid cache profile");

        writeFile(m_output, R"({"max_size": "64 MiB"})");
        VERIFY_REFUSAL(runCli(record()), "not a recording");
        QCOMPARE(runCli(tune()).status, 0);
        QVERIFY(readFile(m_output).contains("epoch_length"));
    }

    void anHdf5FileIsNeverReplaced_data()
    {
        QTest::addColumn<QByteArray>("content");
        const QByteArray recent = readFile(m_input);
        const QByteArray old = readFile(growingFile("old.h5", "libver='earliest'"));
        QTest::newRow("sound") << recent;
        QTest::newRow("with a user block") << readFile(growingFile("block.h5", "userblock_size=8192"));
        QTest::newRow("one wrong byte") << 'x' + recent.mid(1, 47);
        QTest::newRow("no signature") << QByteArray(8, 0) + recent.mid(8);
        QTest::newRow("no superblock") << QByteArray(96, 0) + old.mid(96);
    }

    void anHdf5FileIsNeverReplaced()
    {
        QFETCH(QByteArray, content);
        writeFile(m_output, content);
        for (const QStringList& words : {record(), tune()})
            VERIFY_REFUSAL(runCli(words + QStringList{"--force"}), "it is an HDF5 file");
        VERIFY_REFUSAL(runCli({"sample", m_output}), "already exists");
        QCOMPARE(readFile(m_output), content);
    }

    void anInputIsNeverReplaced()
    {
        // A writer that creates its file anew leaves it empty for a moment.
        const std::filesystem::path input = scratchPath("empty.h5").toStdString();
        writeFile(input.c_str(), "");
        std::filesystem::create_symlink(input, m_output.toStdString());
        output::OutputFile file(m_output.toStdString(), {input});
        file.allowReplacing();
        QVERIFY(!file.save("text"));
        QCOMPARE(readFile(input.c_str()), "");
    }

    void whatAppearsBetweenTwoSavesIsSpared()
    {
        output::OutputFile file(m_output.toStdString(), {});
        QVERIFY(file.save("first") && file.save("second"));
        writeFile(m_output, "somebody else's");
        QVERIFY(!file.save("third"));
        QCOMPARE(readFile(m_output), "somebody else's");
    }

    void aDraftIsWholeOrAbsent()
    {
        const QDir folder = newFolder("drafts");
        const QString path = folder.filePath("copy.h5");
        output::OutputFile file(path.toStdString(), {});
        QVERIFY(file.startDraft()->append("given up"));
        QCOMPARE(namesIn(folder), QStringList());
        {
            const auto draft = file.startDraft();
            runPython("with h5py.File(path, 'w') as f: f['x'] = 7", draft->path().c_str());
            QVERIFY(!QFile::exists(path));
            writeFile(path, "made meanwhile");
            QVERIFY(!file.publish(*draft));
            QCOMPARE(readFile(path), "made meanwhile");
            file.allowReplacing();
            QVERIFY(file.publish(*draft));
        }
        QCOMPARE(namesIn(folder), QStringList{"copy.h5"});
        QCOMPARE(runPython("print(h5py.File(path)['x'][()])", path).out, "7\n");
    }

    void aLinkStaysALink()
    {
        std::filesystem::create_symlink("behind.json", m_output.toStdString());
        QCOMPARE(runCli(record()).status, 0);
        QVERIFY(QFileInfo(m_output).isSymLink());
        QVERIFY(readFile(scratchPath("behind.json")).contains("h5loupe-recording"));
    }
};

H5LOUPE_TEST(ReplacingTest)
#include "replacing_test.moc"
