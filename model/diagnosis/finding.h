#pragma once

#include "model/format/core/vocabulary.h"

namespace h5loupe::diagnosis
{

enum class Severity : std::uint8_t { Error, Warning, Advice };

enum class FindingCode : std::uint8_t {
    Checksum,
    Signature,
    Truncated,
    Overlap,
    OutOfRange,
    BTreeInvariant,
    Cycle,
    Limit,
    WriterFlagSet,
    DataPastEof,
    ChangedWhileReading,
    Unsupported,
    PartOfSet,
    HeapExceedsCache,
    TinyChunks,
    OversizedChunks,
    UnaccountedSpace,
    ScatteredMetadata,
};

Severity severityOf(FindingCode code);
/// The stable words of the command line: "error", "btree_invariant".
std::string_view nameOf(Severity severity);
std::string_view nameOf(FindingCode code);

/// A message names this many of what is lost.
inline constexpr std::size_t itemsInMessage = 5;

struct Finding {
    FindingCode code = FindingCode::Checksum;
    /// Printable sentences.
    std::string message;
    /// Printable; ends with `command`, where there is one.
    std::string remedy;
    /// One shell line that works on a copy. May be empty.
    std::string command;
    std::optional<StructureRef> structure;
    /// The header of the object concerned, and its path in the file's own bytes.
    Address object;
    std::optional<std::string> objectPath;
    std::optional<std::uint64_t> lostLinks;
    std::optional<std::uint64_t> lostChunks;
    /// Which: link names, or ranges of element coordinates. Printable; at most 1,000.
    std::vector<std::string> lostItems;

    Severity severity() const { return severityOf(code); }
};

/// The findings as plain text, for a terminal or a saved report.
std::string findingsReport(const File& file, std::span<const Finding> findings);

/// Why libhdf5 would refuse to open the file, from the superblock alone; nothing if it would not.
std::optional<std::string> whyLibraryRefuses(const File& file);

} // namespace h5loupe::diagnosis
