#pragma once

#include "tests/support/test.h"

#include <QProcess>

namespace h5loupe::test
{

/// A new copy of a file that has every kind of checksummed block on the way to some dataset's last chunk.
QString fileOfAllKinds(const QString& name);

/// A new file with one growing dataset: /rows has an extensible array, or with `hasTree` a v2 B-tree of one leaf.
QString smallExtensibleFile(const QString& name, bool hasTree = false);

/// Inverts one byte in place, as a torn write would spoil it.
void flipByte(const QString& path, qint64 offset);

/// Runs a script in the background, with `h5py`, `sys`, `time` and `path` at hand and file locking forced on.
void startPython(QProcess& process, const QString& script, const QString& path);

/// Waits for the script's next line of output.
QByteArray nextLine(QProcess& process);

} // namespace h5loupe::test
