#pragma once

// The JSON of the values that the worker's messages, `watch --json` and recordings share.

#include "model/base/json_field.h"
#include "model/monitor/sample.h"

namespace h5loupe::monitor
{

/// Rounded to a microsecond.
Json toJson(Seconds time);
Json toJson(const Event& event);
Json toJson(const DatasetState& dataset);
Json toJson(const std::optional<FileState>& file);
Json toJson(const Status& status);
Json toJson(const WatchSettings& settings);
Json toJson(const Sample& sample);

/// One list of counts for a slot, and a list of all 21.
Json slotToJson(const Histogram& histogram, std::size_t slot);
Json slotsToJson(const Histogram& histogram);
/// Lists of counts by keyOf(kind), for the kinds that have any.
Json kindsToJson(const Histogram& histogram);

format::StructureKind kindFrom(const JsonField& key);
Event eventFrom(const JsonField& field);
DatasetState datasetFrom(const JsonField& field);
std::optional<FileState> fileStateFrom(const JsonField& field);
Status statusFrom(const JsonField& field);
WatchSettings settingsFrom(const JsonField& field);
Sample sampleFrom(const JsonField& field);

/// Takes `histogram.bins` counts; null and an empty list stand for zeros.
void readSlot(const JsonField& list, std::size_t slot, Histogram& histogram);
Histogram histogramFrom(const JsonField& bins, const JsonField& lists);

} // namespace h5loupe::monitor
