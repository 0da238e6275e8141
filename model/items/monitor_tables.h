#pragma once

#include "model/items/table_model.h"
#include "model/retry/recording.h"

namespace h5loupe::items
{

QString durationText(retry::Seconds duration);

/// All 21 slots: what each is meant for and really holds, with the reported and the observed counts of each bin.
Table slotTable(const retry::Recording& recording);

/// Newest first, keyed by the events' numbers.
Table eventTable(std::vector<retry::NumberedEvent> events);

/// Keyed by position in Recording::datasets.
Table watchedDatasetTable(const retry::Recording& recording);

/// The changes of status.
Table noteTable(const retry::Recording& recording);

/// The file's size, flags and last change.
Table watchedFileTable(const retry::Recording& recording);

} // namespace h5loupe::items
