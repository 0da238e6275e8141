#pragma once

#include <QByteArray>
#include <QStringList>
#include <QTest>

#include <functional>

namespace h5loupe::test
{

bool registerTest(const char* file, std::function<QObject*()> make);
int runTest(const QString& name, const QStringList& arguments);

/// A path in a folder that is removed when the test program ends.
QString scratchPath(const QString& name);

struct Output {
    int status = -1;
    QByteArray out;
    QByteArray err;
};

Output runProgram(const QString& program, const QStringList& arguments);

QString cliPath();
Output runCli(const QStringList& arguments);

/// A Python that has h5py.
QString pythonPath();

/// Runs a script with `h5py`, `np`, `os` and `sys` imported and `path` set. A failing script aborts the test.
Output runPython(const QString& script, const QString& path = {});

QByteArray readFile(const QString& path);
void writeFile(const QString& path, const QByteArray& bytes);

} // namespace h5loupe::test

/// Makes the class the test that bears this file's name.
#define H5LOUPE_TEST(Class)                                                                                            \
    static const bool registered##Class = h5loupe::test::registerTest(__FILE__, [] { return new (Class); });
