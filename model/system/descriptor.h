#pragma once

#include <string_view>
#include <utility>

namespace h5loupe::system
{

/// Owns a file descriptor.
class Descriptor
{
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int number() const { return m_number; }

    /// False if not every byte was written; errno says why.
    bool writeAll(std::string_view bytes) const;

private:
    int m_number;
};

} // namespace h5loupe::system
