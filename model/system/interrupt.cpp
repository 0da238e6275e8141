#include "model/system/interrupt.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <tuple>
#include <unistd.h>

namespace h5loupe::system
{
namespace
{

constexpr std::array interruptSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

std::atomic<int> lastInterrupt = 0;
std::array<int, 2> interruptPipe{-1, -1};

void catchInterrupts(void (*handler)(int), int flags)
{
    for (const int number : interruptSignals) {
        struct sigaction action = {};
        ::sigaction(number, nullptr, &action);
        // A shell has its background jobs ignore SIGINT, yet a script still ends a watch with it.
        if (action.sa_handler == SIG_IGN && number != SIGINT)
            continue;
        action.sa_handler = handler;
        action.sa_flags = flags;
        ::sigaction(number, &action, nullptr);
    }
}

void noteInterrupt(int number)
{
    const int earlierError = errno;
    if (lastInterrupt.exchange(number) == 0) {
        catchInterrupts(noteInterrupt, 0);
        std::ignore = ::write(interruptPipe[1], "!", 1);
    }
    errno = earlierError;
}

} // namespace

void deferInterrupts()
{
    if (interruptPipe[0] < 0)
        std::ignore = ::pipe2(interruptPipe.data(), O_CLOEXEC);
    catchInterrupts(noteInterrupt, SA_RESTART);
}

bool wasInterrupted()
{
    return lastInterrupt != 0;
}

int interruptDescriptor()
{
    return interruptPipe[0];
}

void yieldToInterrupt()
{
    const int number = lastInterrupt;
    std::signal(number, SIG_DFL);
    std::raise(number);
    std::_Exit(EXIT_FAILURE);
}

HeldInterrupts::HeldInterrupts()
{
    sigset_t held;
    ::sigemptyset(&held);
    for (const int number : interruptSignals)
        ::sigaddset(&held, number);
    ::pthread_sigmask(SIG_BLOCK, &held, &m_before);
}

HeldInterrupts::~HeldInterrupts()
{
    ::pthread_sigmask(SIG_SETMASK, &m_before, nullptr);
}

} // namespace h5loupe::system
