#pragma once

namespace h5loupe::system
{

/// From now on, the first Ctrl+C or request to terminate is only noted, so that the program can finish in order.
void deferInterrupt();

bool wasInterrupted();

} // namespace h5loupe::system
