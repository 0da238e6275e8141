#include "tests/support/test.h"

#include <QDir>
#include <QFile>

using namespace h5loupe;

class StartTest : public QObject
{
    Q_OBJECT

    QString m_sample = test::scratchPath("sample.h5");

private slots:
    void initTestCase() { QCOMPARE(test::runCli({"sample", m_sample, "--kind", "healthy"}).status, 0); }

    void aCheckLoadsNeitherLibhdf5NorLibcurl()
    {
        const auto checked = test::runProgram("env", {"LD_DEBUG=files", test::cliPath(), "check", m_sample, "--data"});
        QCOMPARE(checked.status, 0);
        QVERIFY(checked.err.contains("file=libdeflate"));
        QVERIFY(!checked.err.contains("file=libhdf5") && !checked.err.contains("file=libcurl"));
    }

    void aProgramThatWasCopiedAloneNamesWhatItLacks()
    {
        const QString alone = test::scratchPath("alone/bin/h5loupe-cli");
        QVERIFY(QDir().mkpath(test::scratchPath("alone/bin")) && QFile::copy(test::cliPath(), alone));
        QCOMPARE(test::runProgram(alone, {"check", m_sample}).status, 0);
        const auto repacked = test::runProgram(alone, {"repack", m_sample, test::scratchPath("copy.h5")});
        QCOMPARE(repacked.status, 2);
        QVERIFY2(repacked.err.contains("alone/lib/h5loupe/h5loupe-worker: No such file"), repacked.err);
    }
};

H5LOUPE_TEST(StartTest)
#include "start_test.moc"
