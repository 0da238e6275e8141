#pragma once

#include "model/monitor/recording.h"

#include <QString>

namespace h5loupe::gui
{

/// The totals, the growth, and the kind of block that is most often bad.
QString summaryText(const monitor::Recording& recording, const QString& activity);

/// Where an opened recording or counters file comes from.
QString originText(const monitor::Recording& recording, const QString& fileName);

} // namespace h5loupe::gui
