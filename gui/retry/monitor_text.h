#pragma once

#include "gui/widgets/theme.h"
#include "model/monitor/recording.h"
#include "model/session/demo.h"

#include <QString>

namespace h5loupe::gui
{

/// The totals, the growth, and the kind of block that is most often bad.
QString summaryText(const monitor::Recording& recording, const QString& activity);

struct Meaning {
    Tone tone = Tone::Info;
    QString sentence;
};

/// What the retries cost a program that reads the file. There is no sentence before anything was read.
Meaning meaningForReader(const monitor::Recording& recording);

/// Where an opened recording or counters file comes from.
QString originText(const monitor::Recording& recording, const QString& fileName);

/// What a demo is doing, or how it ended. `problem` is empty unless its writer failed.
QString demoText(const session::Demo& demo, const QString& problem);

} // namespace h5loupe::gui
