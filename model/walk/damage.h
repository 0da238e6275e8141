#pragma once

#include "model/format/core/vocabulary.h"
#include "model/index/element_range.h"

#include <variant>

namespace h5loupe::walk
{

/// An object's position among those of a scan.
enum class ObjectIndex : std::uint32_t { Root = 0, None = 0xffffffff };

enum class LossKind : std::uint8_t { Links, Chunks, Attributes };

/// What lies in, or is indexed only through, one damaged structure.
struct Loss {
    /// Those that the walk met in and beneath it.
    std::uint64_t reached = 0;
    /// What its ancestors say: the very count, or only how many there is room for.
    std::optional<std::uint64_t> exact;
    std::optional<std::uint64_t> atMost;
};

struct LossCount {
    std::uint64_t count = 0;
    bool isUpperBound = false;
};

/// The name of a link or attribute, in the file's own bytes, or some of a dataset's values.
using LostItem = std::variant<std::string, index::ElementRange>;

/// One cause, with its consequences.
struct Damage {
    static constexpr std::size_t mostItems = 1000;

    format::Fault fault;
    std::uint64_t size = 0;
    /// Where the last of the chunks that a cut has taken would end.
    Address reach{0};
    ObjectIndex owner = ObjectIndex::None;
    /// Where a wrong pointer, and not the place it leads to, may be at fault.
    std::optional<StructureRef> pointedFrom;
    /// The walk could not see all that lies beneath.
    bool hidesMore = false;
    std::array<Loss, 3> losses;
    /// Those of the lost links that could still be read, and count among their group's members.
    std::uint64_t doubtfulLinks = 0;
    std::vector<LostItem> lostItems;

    Loss& loss(LossKind kind) { return losses[static_cast<std::size_t>(kind)]; }

    std::optional<LossCount> lost(LossKind kind) const
    {
        const Loss& entry = losses[static_cast<std::size_t>(kind)];
        if (entry.exact)
            return LossCount{*entry.exact};
        if (hidesMore && entry.atMost && *entry.atMost > entry.reached)
            return LossCount{*entry.atMost, true};
        return entry.reached > 0 ? std::optional(LossCount{entry.reached}) : std::nullopt;
    }
};

} // namespace h5loupe::walk
