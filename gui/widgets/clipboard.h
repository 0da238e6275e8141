#pragma once

#include <QString>

class QAbstractItemView;

namespace h5loupe::gui
{

void copyToClipboard(const QString& text);

/// Rows go to the clipboard as tab-separated text. Long tables are gathered between events, and cut short, with a
/// last line that says so, at 100,000 rows.
void copySelection(QAbstractItemView& view);

/// With its headings; of a tree, the rows that are expanded.
void copyTable(QAbstractItemView& view);

} // namespace h5loupe::gui
