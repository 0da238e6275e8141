#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QPalette>

namespace h5loupe::gui
{

enum class Tone { Info, Good, Warning, Error };

bool isDark(const QPalette& palette);

/// Readable as text on the palette's background.
QColor toneColor(Tone tone, const QPalette& palette);

/// Each tone has a shape of its own, so that colour never carries the meaning alone.
QIcon toneIcon(Tone tone);

/// Eight colours that stay apart under the common kinds of colour blindness; they repeat after that.
QColor categoryColor(int category, const QPalette& palette);

/// `share` of `color`, from 0 to 1, over `background`.
QColor blend(const QColor& color, const QColor& background, double share);

/// For text of second rank.
QColor mutedColor(const QPalette& palette);

/// Black or white, whichever reads better.
QColor textColorOn(const QColor& background);

QFont fixedFont();

} // namespace h5loupe::gui
