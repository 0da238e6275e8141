#include "tests/support/test.h"

#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

#include <map>
#include <memory>

namespace h5loupe::test
{
namespace
{

std::map<QString, std::function<QObject*()>>& registeredTests()
{
    static std::map<QString, std::function<QObject*()>> tests;
    return tests;
}

} // namespace

bool registerTest(const char* file, std::function<QObject*()> make)
{
    return registeredTests().emplace(QFileInfo(file).baseName(), std::move(make)).second;
}

int runTest(const QString& name, const QStringList& arguments)
{
    if (!registeredTests().contains(name)) {
        for (const auto& [known, make] : registeredTests())
            qWarning("Name a test: %s", qPrintable(known));
        return 2;
    }
    const std::unique_ptr<QObject> test(registeredTests()[name]());
    return QTest::qExec(test.get(), arguments);
}

QString scratchPath(const QString& name)
{
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

Output runProgram(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

QString cliPath()
{
    return H5LOUPE_CLI;
}

Output runCli(const QStringList& arguments)
{
    return runProgram(cliPath(), arguments);
}

QString pythonPath()
{
    return qEnvironmentVariable("H5LOUPE_PYTHON", "/usr/bin/python3");
}

Output runPython(const QString& script, const QString& path)
{
    const QString prelude = "import os, sys, h5py, numpy as np\npath = sys.argv[1]\n";
    Output output = runProgram(pythonPath(), {"-c", prelude + script, path});
    if (output.status != 0)
        qFatal("The script failed: %s", output.err.constData());
    return output;
}

QByteArray readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qPrintable(path));
    return file.readAll();
}

void writeFile(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(path));
}

} // namespace h5loupe::test
