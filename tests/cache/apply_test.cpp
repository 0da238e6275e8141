#include "model/cache/profile.h"
#include "model/hdf5/cache_settings.h"
#include "tests/cache/fixtures.h"

using namespace h5loupe;
using namespace h5loupe::cache;

class ApplyTest : public QObject
{
    Q_OBJECT

    const std::filesystem::path m_file = test::smallFile().toStdString();

private slots:
    void readsBackWhatWasSet()
    {
        const ReadBack readBack = hdf5::CacheHandle().apply(m_file, test::unusualConfig());
        Config expected = test::unusualConfig();
        expected.setsInitialSize = false;
        QCOMPARE(profileText(readBack.config), profileText(expected));
        QCOMPARE(readBack.state.limitBytes, expected.initialSize);
        QVERIFY(readBack.state.contentBytes > 0);
    }

    void neverTracesToAnExistingFile()
    {
        const QByteArray before = test::readFile(test::smallFile());
        const std::string link = test::scratchPath("link").toStdString();
        const std::string dangling = test::scratchPath("dangling").toStdString();
        std::filesystem::create_symlink(m_file, link);
        std::filesystem::create_symlink("nowhere", dangling);
        for (const std::string& name : {m_file.string(), link, dangling, m_file.string() + '\0' + "new"}) {
            const Config config{.opensTraceFile = true, .traceFileName = name};
            QVERIFY_THROWS_EXCEPTION(hdf5::Failure, hdf5::CacheHandle().apply(m_file, config));
            QVERIFY_THROWS_EXCEPTION(hdf5::Failure, hdf5::openWithCache(m_file, config));
        }
        QCOMPARE(test::readFile(test::smallFile()), before);
        QVERIFY(!QFile::exists(test::scratchPath("nowhere")));
    }

    void keepsATraceUntilItIsClosed()
    {
        const QString trace = test::scratchPath("trace.txt");
        const Config tracing{.opensTraceFile = true, .traceFileName = trace.toStdString()};
        hdf5::CacheHandle handle;
        handle.apply(m_file, {.closesTraceFile = true});
        handle.apply(m_file, tracing);
        handle.apply(m_file, tracing);
        handle.apply(m_file, {.closesTraceFile = true});
        const QByteArray written = test::readFile(trace);
        QVERIFY(written.contains("H5AC_protect"));
        QVERIFY_THROWS_EXCEPTION(hdf5::Failure, handle.apply(m_file, tracing));
        QCOMPARE(test::readFile(trace), written);
    }
};

H5LOUPE_TEST(ApplyTest)
#include "apply_test.moc"
