#pragma once

#include "model/format/core/address.h"

namespace h5loupe::filter
{

/// Reads numbers that lie end to end, the highest bit first. Past the end it gives zeros.
class BitReader
{
public:
    explicit BitReader(format::Bytes bytes) : m_bytes(bytes) {}

    bool holds(std::uint64_t bits) const { return format::divideUp(bits, 8) <= m_bytes.size(); }

    /// Up to 64 bits.
    std::uint64_t read(unsigned bits)
    {
        if (bits <= 32)
            return readShort(bits);
        const std::uint64_t high = readShort(bits - 32);
        return high << 32 | readShort(32);
    }

private:
    std::uint64_t readShort(unsigned bits)
    {
        const std::size_t at = m_position / 8;
        std::uint64_t window = 0;
        if (at + sizeof window <= m_bytes.size())
            std::memcpy(&window, &m_bytes[at], sizeof window);
        else if (at < m_bytes.size())
            window = format::littleEndian(m_bytes.subspan(at));
        window = __builtin_bswap64(window) << m_position % 8;
        m_position += bits;
        return window >> 32 >> (32 - bits);
    }

    format::Bytes m_bytes;
    std::uint64_t m_position = 0;
};

} // namespace h5loupe::filter
