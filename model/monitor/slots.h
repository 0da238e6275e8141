#pragma once

#include "model/format/core/structure.h"

#include <array>
#include <optional>

namespace h5loupe::monitor
{

/// H5F_NUM_METADATA_READ_RETRY_TYPES: the kinds of block that carry a checksum.
inline constexpr std::size_t slotCount = 21;

/// One of the slots of H5F_retry_info_t.
struct Slot {
    /// The kind that libhdf5's documentation gives the slot.
    format::StructureKind kind;
    /// The signature or, for a kind without one, a word or two.
    std::string_view label;
    /// Where libhdf5 really counts the retries of that kind, if anywhere.
    std::optional<std::size_t> countedIn;
};

const std::array<Slot, slotCount>& allSlots();

/// Nothing for a kind without a checksum, which libhdf5 never reads again.
std::optional<std::size_t> slotOf(format::StructureKind kind);

/// What libhdf5 really puts in the slot.
std::string_view trueContentOf(std::size_t slot);

/// Names a kind in JSON and CSV: its signature, or its identifier where it has none.
std::string_view keyOf(format::StructureKind kind);
std::optional<format::StructureKind> kindWithKey(std::string_view key);

/// "v2 B-tree leaf (BTLF)".
std::string describe(format::StructureKind kind);

} // namespace h5loupe::monitor
