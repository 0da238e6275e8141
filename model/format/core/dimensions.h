#pragma once

#include "model/format/core/address.h"
#include "model/format/core/limits.h"

#include <algorithm>
#include <array>

namespace h5loupe::format
{

/// One number an axis, without allocating. Only the axes in use are ever written or copied.
class Dimensions
{
public:
    Dimensions() : m_size(0) {}
    Dimensions(const Dimensions& other) { *this = other; }
    Dimensions& operator=(const Dimensions& other)
    {
        if (this != &other) {
            m_size = other.m_size;
            std::copy_n(other.m_values.begin(), m_size, m_values.begin());
        }
        return *this;
    }

    /// The decoder has checked the rank against the limit.
    void append(std::uint64_t value) { m_values[m_size++] = value; }
    /// The caller then sets each value.
    void resize(std::size_t size) { m_size = size; }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    std::uint64_t operator[](std::size_t axis) const { return m_values[axis]; }
    std::uint64_t& operator[](std::size_t axis) { return m_values[axis]; }
    const std::uint64_t* begin() const { return m_values.data(); }
    const std::uint64_t* end() const { return m_values.data() + m_size; }

    std::uint64_t product() const
    {
        std::uint64_t result = 1;
        for (const std::uint64_t value : *this)
            result = cappedProduct(result, value);
        return result;
    }

    friend std::strong_ordering operator<=>(const Dimensions& left, const Dimensions& right)
    {
        return std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(), right.end());
    }

private:
    std::size_t m_size;
    std::array<std::uint64_t, limits::rank> m_values;
};

/// "4000 × 1000", with "unlimited" for all ones.
std::string shapeText(std::span<const std::uint64_t> shape);

/// "[120, 40]".
std::string coordinatesText(std::span<const std::uint64_t> coordinates);

} // namespace h5loupe::format
