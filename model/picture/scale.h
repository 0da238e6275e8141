#pragma once

#include <limits>

namespace h5loupe::picture
{

/// Of finite numbers.
struct Range {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    double lowestPositive = std::numeric_limits<double>::infinity();

    bool isEmpty() const { return low > high; }
};

/// Places numbers on a colour bar or an axis.
class Scale
{
public:
    Scale() = default;
    /// A range with no positive number stays linear.
    Scale(const Range& range, bool isLogarithmic);

    double low() const { return m_low; }
    double high() const { return m_high; }
    bool isLogarithmic() const { return m_isLogarithmic; }
    /// From 0 to 1. What lies beyond an end counts as that end, and a range of one number has it in the middle.
    double shareOf(double number) const;

private:
    double positionOf(double number) const;

    double m_low = 0;
    double m_high = 0;
    bool m_isLogarithmic = false;
    double m_start = 0;
    double m_length = 0;
};

} // namespace h5loupe::picture
