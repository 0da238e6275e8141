#pragma once

#include "model/session/index_outline.h"

#include <QStringList>

namespace h5loupe::gui
{

/// Its kind and address, its fill, and its fault: a line each.
QString nodeSummary(const browse::IndexNode& node);

/// What a row of the outline holds and, unless that is its whole level, whose children they are. `levels` is the whole
/// index, counted; it may be empty.
QStringList rowCaption(const session::IndexOutline& outline, std::span<const browse::IndexLevel> levels,
                       std::size_t level);

} // namespace h5loupe::gui
