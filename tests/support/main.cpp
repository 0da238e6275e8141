#include "model/hdf5/handle.h"
#include "model/session/worker_client.h"
#include "tests/support/test.h"

#include <QApplication>

/// Usage: PROGRAM NAME_test [Qt Test's arguments]
int main(int argc, char** argv)
{
    using namespace h5loupe;
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("H5LOUPE_TEST_PLATFORM", "offscreen").toUtf8());
    qputenv("XDG_CONFIG_HOME", test::scratchPath("config").toUtf8());
    qputenv("XDG_CACHE_HOME", test::scratchPath("cache").toUtf8());
    qputenv("XDG_DATA_HOME", test::scratchPath("data").toUtf8());
    if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");
    const QApplication application(argc, argv);
    hdf5::initialise();
    session::WorkerClient::setProgram(test::cliPath());

    QStringList arguments = QApplication::arguments();
    const QString name = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    return test::runTest(name, arguments);
}
