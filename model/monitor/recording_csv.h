#pragma once

#include "model/monitor/recording.h"

namespace h5loupe::monitor
{

enum class CsvTable : std::uint8_t { Counts, OverTime, Events };
inline constexpr EnumNames<CsvTable, 3> csvTableNames{
    {{CsvTable::Counts, "counts"}, {CsvTable::OverTime, "timeline"}, {CsvTable::Events, "events"}}};

/// RFC 4180, with a row of headings.
std::string toCsv(const Recording& recording, CsvTable table);

} // namespace h5loupe::monitor
