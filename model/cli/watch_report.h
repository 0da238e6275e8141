#pragma once

#include "model/cli/command.h"
#include "model/monitor/recording.h"

namespace h5loupe::cli
{

void printSampleHeadings();

/// One line. `recording` already holds the sample.
void printSample(const monitor::Sample& sample, const monitor::Recording& recording);

/// The retried and the failed loads by kind, if there are any.
void printObserved(const monitor::Recording& recording, std::string_view heading);

/// Its totals.
void printRecording(const monitor::Recording& recording, OutputForm form);

} // namespace h5loupe::cli
