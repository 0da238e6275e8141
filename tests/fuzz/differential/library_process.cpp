#include "tests/fuzz/differential/library_process.h"

#include <hdf5.h>

#include <array>
#include <csignal>
#include <fstream>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace h5loupe::test
{
namespace
{

struct Reply {
    LibraryOutcome outcome = LibraryOutcome::Died;
    std::uint32_t digest = 0;
    std::array<char, 200> reason{};
};

void limitChild()
{
    const rlimit noCore{0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
    // Beyond what the parent has mapped, which under a sanitizer is terabytes.
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t bytes = pages * getpagesize() + (rlim_t{1} << 29);
    const rlimit memory{bytes, bytes};
    setrlimit(RLIMIT_AS, &memory);
    // A test runner's handlers, and the C library's last words, would report the crashes that are expected here.
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        std::signal(signal, SIG_DFL);
    close(STDERR_FILENO);
}

[[noreturn]] void serve(int socket, const std::filesystem::path& path)
{
    limitChild();
    current_path(path.parent_path());
    for (char request = 0; recv(socket, &request, 1, 0) == 1;) {
        // Processor time, so that a busy machine changes no result.
        const itimerval limit{.it_value = {1, 0}};
        setitimer(ITIMER_PROF, &limit, nullptr);
        Reply reply;
        try {
            const LibraryReading reading = readWithLibrary(path);
            reply = {reading.outcome, reading.digest};
            reading.reason.copy(reply.reason.data(), reply.reason.size() - 1);
        } catch (const std::exception&) {
            // The library has claimed more elements than memory holds.
            break;
        }
        send(socket, &reply, sizeof reply, MSG_NOSIGNAL);
    }
    _exit(0);
}

} // namespace

LibraryReading LibraryProcess::read()
{
    const bool isFresh = m_child == 0;
    if (isFresh)
        start();
    LibraryReading reading = ask();
    if (reading.outcome == LibraryOutcome::Read)
        return reading;
    stop();
    return isFresh ? reading : read();
}

void LibraryProcess::start()
{
    // Once here, and not in every child.
    H5open();
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "socketpair");
    const pid_t child = fork();
    if (child < 0)
        throw std::system_error(errno, std::generic_category(), "fork");
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0)
        serve(ends[1], m_path);
    m_child = child;
    m_socket = ends[0];
}

void LibraryProcess::stop()
{
    if (m_child == 0)
        return;
    kill(m_child, SIGKILL);
    waitpid(m_child, nullptr, 0);
    close(m_socket);
    m_child = 0;
}

LibraryReading LibraryProcess::ask()
{
    Reply reply;
    if (send(m_socket, "?", 1, MSG_NOSIGNAL) != 1 || recv(m_socket, &reply, sizeof reply, 0) != sizeof reply)
        return {LibraryOutcome::Died, 0, "libhdf5 crashed or hung"};
    return {reply.outcome, reply.digest, reply.reason.data()};
}

} // namespace h5loupe::test
