#pragma once

#include "model/format/core/field_name.h"
#include "model/format/core/superblock.h"

namespace h5loupe::format
{

/// Stands in for a Cursor on records that come in millions. It checks no bounds and records nothing, so the caller must
/// know that the records lie whole within their node.
class RecordCursor
{
public:
    RecordCursor(Bytes records, Widths widths) : m_next(records.data()), m_widths(widths) {}

    Widths widths() const { return m_widths; }

    [[gnu::always_inline]] std::uint64_t number(std::size_t width, FieldName /*name*/, const char* /*explanation*/)
    {
        const Bytes bytes(m_next, width);
        m_next += width;
        return littleEndian(bytes);
    }
    std::uint32_t u32(FieldName name, const char* explanation)
    {
        return static_cast<std::uint32_t>(number(4, name, explanation));
    }
    std::uint32_t hex32(FieldName name, const char* explanation) { return u32(name, explanation); }
    [[gnu::always_inline]] Address address(FieldName name, const char* explanation)
    {
        const std::uint64_t value = number(m_widths.address, name, explanation);
        return {value == largestIn(m_widths.address) ? allOnes : value};
    }

private:
    const std::uint8_t* m_next;
    Widths m_widths;
};

} // namespace h5loupe::format
