#include "model/system/interrupt.h"

#include <csignal>

namespace h5loupe::system
{
namespace
{

volatile std::sig_atomic_t interruptArrived = 0;

} // namespace

void deferInterrupt()
{
    struct sigaction action = {};
    action.sa_handler = [](int) { interruptArrived = 1; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
}

bool wasInterrupted()
{
    return interruptArrived != 0;
}

} // namespace h5loupe::system
