#pragma once

#include "model/session/worker_client.h"
#include "tests/support/test.h"

#include <QFile>

namespace h5loupe::test
{

/// While it lives, every new worker is a script that answers its first request with these lines.
class FakeWorker
{
public:
    explicit FakeWorker(const QByteArray& lines)
    {
        const QString script = scratchPath("fake-worker");
        writeFile(script + ".lines", lines + '\n');
        writeFile(script, "#!/bin/sh\nread request\ncat \"$0.lines\"\nread request\n");
        QFile::setPermissions(script, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        session::WorkerClient::setProgram(script);
    }
    FakeWorker(const FakeWorker&) = delete;
    FakeWorker& operator=(const FakeWorker&) = delete;
    ~FakeWorker() { session::WorkerClient::setProgram(cliPath()); }
};

} // namespace h5loupe::test
