#pragma once

#include "model/monitor/recording.h"

namespace h5loupe::cli
{

void printSampleHeadings();

/// One line. `recording` already holds the sample.
void printSample(const monitor::Sample& sample, const monitor::Recording& recording);

void printTotals(const monitor::Recording& recording);

} // namespace h5loupe::cli
