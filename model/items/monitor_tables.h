#pragma once

#include "model/items/table_model.h"
#include "model/monitor/recording.h"

namespace h5loupe::items
{

QString durationText(monitor::Seconds duration);

/// All 21 slots: what each is meant for and really holds, with the reported and the observed counts of each bin.
Table slotTable(const monitor::Recording& recording);

/// Newest first, keyed by the events' numbers.
Table eventTable(std::vector<monitor::NumberedEvent> events);

/// Keyed by position in Recording::datasets.
Table watchedDatasetTable(const monitor::Recording& recording);

/// The changes of status.
Table noteTable(const monitor::Recording& recording);

/// The file's size, flags and last change.
Table watchedFileTable(const monitor::Recording& recording);

} // namespace h5loupe::items
