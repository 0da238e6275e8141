#include "gui/charts/axis_scale.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace h5loupe::gui
{
namespace
{

double roundStep(double rough, bool isBinary)
{
    if (isBinary)
        return std::exp2(std::ceil(std::log2(rough)));
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {1, 2, 5}) {
        if (rough <= factor * decade)
            return factor * decade;
    }
    return 10 * decade;
}

} // namespace

QString AxisStyle::label(double value) const
{
    if (format)
        return format(value);
    return std::abs(value) >= 1000 ? QLocale().toString(value, 'f', 0) : QLocale().toString(value, 'g', 4);
}

AxisScale::AxisScale(const AxisStyle& style, const std::vector<double>& values, int mostSteps)
    : m_isLogarithmic(style.isLogarithmic), m_mostSteps(std::clamp(mostSteps, 2, 8))
{
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (const double value : values) {
        if (std::isfinite(value) && (value > 0 || !m_isLogarithmic)) {
            least = std::min(least, value);
            most = std::max(most, value);
        }
    }
    if (least > most)
        least = most = m_isLogarithmic ? 1 : 0;
    if (m_isLogarithmic)
        spanLogarithmically(style, least, most);
    else
        spanLinearly(style, style.startsAtZero ? std::min(least, 0.0) : least, most);
}

double AxisScale::position(double value) const
{
    if (!m_isLogarithmic)
        return value;
    return value > 0 ? std::log10(value / m_ticks.front()) + (m_end - m_start) / 10 : m_start;
}

void AxisScale::spanLinearly(const AxisStyle& style, double least, double most)
{
    const double span = most > least ? most - least : std::max(1.0, std::abs(most) / 10);
    const double step = std::max(roundStep(span / m_mostSteps, style.isBinary), style.isWhole ? 1.0 : 0.0);
    const double first = std::floor(least / step);
    const int steps = static_cast<int>(std::clamp(std::ceil(most / step) - first, 1.0, 2 * m_mostSteps));
    for (int index = 0; index <= steps; ++index)
        m_ticks.push_back((first + index) * step);
    m_start = m_ticks.front();
    // The extra room holds the label of a mark that reaches the last tick.
    m_end = std::max(m_ticks.back(), most + (m_ticks.back() - m_start) / (1.6 * m_mostSteps));
}

void AxisScale::spanLogarithmically(const AxisStyle& style, double least, double most)
{
    const double base = style.isBinary ? 2 : 10;
    const auto exponent = [&](double value) { return style.isBinary ? std::log2(value) : std::log10(value); };
    const double first = std::floor(exponent(least));
    const double powers = std::max(1.0, std::ceil(exponent(most)) - first);
    const double stride = std::ceil(powers / m_mostSteps);
    for (int index = 0; index * stride < powers + stride; ++index)
        m_ticks.push_back(std::pow(base, first + index * stride));
    // A tenth of the axis lies below the first tick, and a tenth above the last.
    m_end = std::log10(m_ticks.back() / m_ticks.front()) / 0.8;
}

} // namespace h5loupe::gui
