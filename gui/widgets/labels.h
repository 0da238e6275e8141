#pragma once

#include <QLabel>

namespace h5loupe::gui
{

/// Wraps, can be selected and copied, and never takes its text for HTML. Kept to one line that is too short, it ends in
/// "…" and has the whole text as its tool tip.
QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);

/// A plain label in bold, on one line.
QLabel* headingLabel(const QString& text = {}, QWidget* parent = nullptr);

/// A plain label in the muted colour, for explanations.
QLabel* noteLabel(const QString& text = {}, QWidget* parent = nullptr);

/// Centred and muted, for any widget that has nothing to show.
void paintEmptyText(QWidget* surface, const QString& text);

/// Qt guesses whether a tool tip is HTML; this makes it show the text as it is, wrapped.
QString plainToolTip(const QString& text);

/// For a menu entry, tab or button, where "&" would mark a shortcut.
QString withoutMnemonic(QString text);

} // namespace h5loupe::gui
