#pragma once

#include "tests/support/test.h"

#include <QDir>

namespace h5loupe::test
{

/// A new HDF5 file with one dataset that can grow. `options` are h5py.File's.
inline QString growingFile(const QString& name, const QString& options = "libver='latest'")
{
    const QString path = scratchPath(name);
    runPython("with h5py.File(path, 'w', " + options + ") as f: f.create_dataset('rows', (3,), maxshape=(None,))",
              path);
    return path;
}

/// Runs a line of bash in which "$0" is h5loupe-cli, and "$1" and so on are the arguments.
inline Output runShell(const QString& line, const QStringList& arguments = {})
{
    return runProgram("bash", QStringList{"-c", line, cliPath()} + arguments);
}

inline QDir newFolder(const QString& name)
{
    QDir folder(scratchPath(name));
    folder.removeRecursively();
    folder.mkpath(".");
    return folder;
}

inline QStringList namesIn(const QDir& folder)
{
    return QDir(folder.path()).entryList(QDir::Files | QDir::Hidden | QDir::System);
}

} // namespace h5loupe::test

/// The command ended with status 2, and named the cause.
#define VERIFY_REFUSAL(command, cause)                                                                                 \
    do {                                                                                                               \
        const h5loupe::test::Output& refused = (command);                                                              \
        QVERIFY2(refused.err.contains(cause), refused.err);                                                            \
        QCOMPARE(refused.status, 2);                                                                                   \
    } while (false)
