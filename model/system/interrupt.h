#pragma once

// An interrupt is a signal that asks the program to end: Ctrl+C, a closed terminal, kill, a batch system's warning.

#include <csignal>

namespace h5loupe::system
{

/// From now on, interrupts are only noted, so that the program can finish in order. Under nohup, a closed terminal
/// still goes unnoticed. The first lets a blocked write go on; a later one makes it fail.
void deferInterrupts();

bool wasInterrupted();

/// For an event loop: becomes readable at the first interrupt after deferInterrupts().
int interruptDescriptor();

/// Ends the program as the last interrupt would have.
[[noreturn]] void yieldToInterrupt();

/// While it lives, interrupts of this thread wait.
class HeldInterrupts
{
public:
    HeldInterrupts();
    HeldInterrupts(const HeldInterrupts&) = delete;
    HeldInterrupts& operator=(const HeldInterrupts&) = delete;
    ~HeldInterrupts();

private:
    sigset_t m_before{};
};

} // namespace h5loupe::system
