#include "model/system/process.h"

#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <mutex>
#include <thread>
#include <unistd.h>

namespace h5loupe::system
{
namespace
{

std::mutex orphanMutex;
std::filesystem::path orphanedFile;

} // namespace

Descriptor takeStandardOutput()
{
    Descriptor taken(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3));
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
    return taken;
}

void exitWithParent()
{
    std::thread([parent = ::getppid()] {
        while (::getppid() == parent)
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        const std::scoped_lock lock(orphanMutex);
        ::unlink(orphanedFile.c_str());
        std::_Exit(EXIT_FAILURE);
    }).detach();
}

void removeIfOrphaned(std::filesystem::path file)
{
    const std::scoped_lock lock(orphanMutex);
    orphanedFile = std::move(file);
}

void ignoreBrokenPipes()
{
    std::signal(SIGPIPE, SIG_IGN);
}

void forbidFileLocking()
{
    ::setenv("HDF5_USE_FILE_LOCKING", "FALSE", 1);
}

} // namespace h5loupe::system
