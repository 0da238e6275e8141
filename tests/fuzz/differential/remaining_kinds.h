#pragma once

#include "tests/fuzz/differential/library_reading.h"
#include "tests/fuzz/differential/specimen.h"

#include <string_view>

namespace h5loupe::test
{

/// Changes that libhdf5 fails on, and that the metadata alone cannot tell from a sound file.
/// docs/blind-spots.md gives the reason for each.
enum class RemainingKind : std::uint8_t { FilteredChunk, HeapValue, Source, LaterVersion, UnusedBits, SmallHeap };

/// Verifying the data must find these.
constexpr bool needsValues(RemainingKind kind)
{
    return kind == RemainingKind::FilteredChunk || kind == RemainingKind::HeapValue;
}

std::string_view describe(RemainingKind kind);

/// Nothing for a failure that h5loupe should have foreseen.
std::optional<RemainingKind> remainingKindOf(const Specimen& specimen, const SpecimenField& field, const Change& change,
                                             const LibraryReading& failure);

} // namespace h5loupe::test
