#include "model/format/core/file.h"
#include "model/format/file/open_file.h"
#include "tests/support/test.h"

#include <QDir>

#include <sys/stat.h>

using namespace h5loupe;
using format::File;

class OpeningTest : public QObject
{
    Q_OBJECT

    static QString refusalOf(const QString& path)
    {
        const auto file = format::openFile(path.toStdString());
        return file ? "it opened" : QString::fromStdString(file.error().message);
    }

private slots:
    void namesWhatAFileIsInstead_data()
    {
        QTest::addColumn<QByteArray>("content");
        const QByteArray padding(600, 'x');
        QTest::newRow("empty") << QByteArray();
        QTest::newRow("HDF4") << "\x0e\x03\x13\x01" + padding;
        QTest::newRow("classic netCDF") << "CDF\x02" + padding;
        QTest::newRow("gzip") << "\x1f\x8b\x08" + padding;
        QTest::newRow("Git LFS") << QByteArray("version https://git-lfs.github.com/spec/v1\n");
        QTest::newRow("text mode") << "\x89HDF\n\x1a\n" + padding;
        QTest::newRow("zeros") << QByteArray(4096, '\0');
        QTest::newRow("truncated") << QByteArray("\x89HDF\r\n\x1a\n\x03\x08\x08");
        QTest::newRow("no HDF5 signature") << QByteArray("time,value\n");
    }

    void namesWhatAFileIsInstead()
    {
        QFETCH(QByteArray, content);
        const QString path = test::scratchPath("other");
        test::writeFile(path, content);
        QVERIFY2(refusalOf(path).contains(QTest::currentDataTag()), qPrintable(refusalOf(path)));
    }

    void namesWhatIsNoFile()
    {
        QVERIFY(refusalOf(test::scratchPath("missing")).contains("No such file"));
        QVERIFY(refusalOf(QDir::tempPath()).contains("folder"));
        QCOMPARE(mkfifo(qPrintable(test::scratchPath("queue")), 0600), 0);
        QVERIFY(refusalOf(test::scratchPath("queue")).contains("pipe"));
    }

    void findsTheSuperblockBehindAUserBlock()
    {
        const QString path = test::scratchPath("block.h5");
        test::runPython("with h5py.File(path, 'w', userblock_size=2048) as f: f['a'] = 1", path);
        const auto file = format::openFile(path.toStdString()).value();
        QCOMPARE(file->userBlockBytes(), 2048U);
        QVERIFY(file->superblock().storedEnd == file->end());

        // A block put in front later leaves the stored base address as it was.
        test::writeFile(path, QByteArray(2048, 'u') + test::readFile(path));
        const auto moved = format::openFile(path.toStdString()).value();
        QCOMPARE(moved->userBlockBytes(), 4096U);
        QVERIFY(moved->superblock().storedEnd == moved->end());
    }

    void recognisesEachMemberOfASet_data()
    {
        QTest::addColumn<QString>("format");
        QTest::newRow("old") << "earliest";
        QTest::newRow("new") << "latest";
    }

    void recognisesEachMemberOfASet()
    {
        QFETCH(QString, format);
        const QString stem = test::scratchPath(format);
        test::runPython(QString(R"(
with h5py.File(path + '-%03d.h5', 'w', driver='family', memb_size=8192, libver='FORMAT') as f: f['a'] = np.arange(5000)
with h5py.File(path, 'w', driver='split', libver='FORMAT') as f: f['a'] = np.arange(5000)
)")
                            .replace("FORMAT", format),
                        stem);
        QVERIFY(refusalOf(stem + "-002.h5").contains("member of a family"));
        QVERIFY(refusalOf(stem + "-r.h5").contains("split set"));
        for (const QString& first : {stem + "-000.h5", stem + "-m.h5"}) {
            const auto checked = test::runCli({"check", first});
            QVERIFY2(checked.status == 0 && checked.out.contains("part_of_set"), checked.out + checked.err);
        }
    }

    // HDF5 1.6 wrote families like this, and so does split(1).
    void recognisesAFamilyThatNamesNoDriver()
    {
        const QString stem = test::scratchPath("plain");
        test::runPython("with h5py.File(path, 'w') as f: f['a'] = np.arange(5000)", stem);
        const QByteArray whole = test::readFile(stem);
        for (int member = 0; member < 3; ++member)
            test::writeFile(stem + QString("0%1.h5").arg(member), whole.mid(member * qsizetype{16384}, 16384));
        QVERIFY(test::runCli({"check", stem + "00.h5"}).out.contains("part_of_set"));
        QVERIFY(refusalOf(stem + "02.h5").contains("member of a family"));

        test::writeFile(stem + "01.h5", "another run, which failed at once");
        QVERIFY(test::runCli({"check", stem + "00.h5"}).out.contains("is truncated"));
    }
};

H5LOUPE_TEST(OpeningTest)
#include "opening_test.moc"
