#pragma once

#include "model/format/core/field.h"

namespace h5loupe::format
{

/// Collects the field tree of a structure while its decoder runs.
class Recorder
{
public:
    struct Checksum {
        std::uint32_t stored = 0;
        std::uint32_t computed = 0;
    };

    /// Where the structure's bytes lie, and its checksum: load() sets both.
    ByteRange bytes;
    std::optional<Checksum> checksum;

    Field& add(Field field);
    /// The field added, or the group closed, last.
    Field& last();

    /// A group that repeats has its number in its label.
    void openGroup(FieldName name, std::string_view explanation, Address start, std::uint64_t number = allOnes);
    Field& currentGroup() { return m_open.back(); }
    /// An undefined start or end leaves the group without bytes.
    void closeGroup(Address end);

    /// For fields that a structure of this kind holds.
    std::vector<Field> takeFields(StructureKind kind);

private:
    std::vector<Field> m_open{1};
    /// Takes the place of each field past the limit.
    Field m_dropped;
    bool m_lastWasDropped = false;
    std::size_t m_count = 0;
};

} // namespace h5loupe::format
