#pragma once

#include <QString>

#include <functional>
#include <vector>

namespace h5loupe::gui
{

/// How an axis of numbers is shown. Its range follows the data.
struct AxisStyle {
    QString title;
    /// Turns a value into a label. By default: a number in the user's locale.
    std::function<QString(double)> format;
    bool isLogarithmic = false;
    /// Ticks fall on powers of two, which suits sizes in bytes.
    bool isBinary = false;
    /// No tick falls between whole numbers.
    bool isWhole = false;
    /// Applies to a linear axis only.
    bool startsAtZero = true;

    QString label(double value) const;
};

/// Places values along an axis. Qt Charts' own log axis hides a count of 1 and cannot take 0, so logarithms are
/// taken here and drawn on a linear axis that starts a little below the smallest value.
class AxisScale
{
public:
    AxisScale(const AxisStyle& style, const std::vector<double>& values, int mostSteps = 5);

    /// On a log scale, 0 lies at the start of the axis.
    double position(double value) const;
    double start() const { return m_start; }
    double end() const { return m_end; }
    /// Values, in rising order.
    const std::vector<double>& ticks() const { return m_ticks; }

private:
    void spanLinearly(const AxisStyle& style, double least, double most);
    void spanLogarithmically(const AxisStyle& style, double least, double most);

    bool m_isLogarithmic;
    double m_mostSteps;
    double m_start = 0;
    double m_end = 1;
    std::vector<double> m_ticks;
};

} // namespace h5loupe::gui
