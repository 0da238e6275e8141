#include "model/picture/scale.h"

#include <algorithm>
#include <cmath>

namespace h5loupe::picture
{

Scale::Scale(const Range& range, bool isLogarithmic)
{
    if (range.isEmpty())
        return;
    m_isLogarithmic = isLogarithmic && range.lowestPositive <= range.high;
    m_low = m_isLogarithmic ? range.lowestPositive : range.low;
    m_high = range.high;
    m_start = positionOf(m_low);
    m_length = positionOf(m_high) - m_start;
}

double Scale::shareOf(double number) const
{
    if (m_length == 0)
        return number < m_low ? 0 : number > m_high ? 1 : 0.5;
    return (positionOf(std::clamp(number, m_low, m_high)) - m_start) / m_length;
}

double Scale::positionOf(double number) const
{
    // Halved, so that the distance between any two doubles is finite.
    return m_isLogarithmic ? std::log2(number) : number / 2;
}

} // namespace h5loupe::picture
