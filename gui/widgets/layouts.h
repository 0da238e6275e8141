#pragma once

#include <QBoxLayout>
#include <QSplitter>

namespace h5loupe::gui
{

/// A splitter whose sizes are remembered under `name` once the user has moved it. `shares` divide it until then.
QSplitter* rememberedSplitter(const QString& name, Qt::Orientation orientation, const QList<QWidget*>& parts,
                              const QList<int>& shares);

/// A column with no margins.
QVBoxLayout* tightColumn(QWidget* owner);

/// A row with no margins.
QHBoxLayout* tightRow(QWidget* owner);

} // namespace h5loupe::gui
