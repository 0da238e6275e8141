#pragma once

#include "model/format/heap/global_heap.h"
#include "model/format/object/attribute.h"

namespace h5loupe::browse
{

/// Shows the values of attributes. It keeps the last few global heaps that it read.
class ValueFormatter
{
public:
    explicit ValueFormatter(format::Reader& reader) : m_reader(reader) {}

    /// Printable, and cut short with "…" when long.
    std::string textOf(const format::AttributeMessage& attribute);

private:
    static constexpr std::size_t longest = 2000;

    bool isFull() const { return m_text.size() > longest; }
    void appendArray(const format::Datatype& type, format::Bytes bytes, std::span<const std::uint64_t> shape);
    void appendElement(const format::Datatype& type, format::Bytes bytes);
    void appendVariable(const format::Datatype& type, format::Bytes bytes);
    void appendString(std::string_view text);

    format::Reader& m_reader;
    std::map<format::Address, format::GlobalHeap> m_heaps;
    std::string m_text;
};

} // namespace h5loupe::browse
