#pragma once

#include "model/retry/recording.h"

namespace h5loupe::cli
{

void printSampleHeadings();

/// One line. `recording` already holds the sample.
void printSample(const retry::Sample& sample, const retry::Recording& recording);

void printTotals(const retry::Recording& recording);

} // namespace h5loupe::cli
