#pragma once

#include "model/diagnosis/remedy.h"

namespace h5loupe::diagnosis
{

enum class Severity : std::uint8_t { Error, Warning, Advice };

constexpr bool isWorse(Severity one, Severity other)
{
    return one != other && (one == Severity::Error || other == Severity::Advice);
}

enum class FindingCode : std::uint8_t {
    Checksum,
    Signature,
    Truncated,
    Overlap,
    OutOfRange,
    BTreeInvariant,
    Cycle,
    Limit,
    ReadError,
    BadChunk,
    BadReference,
    ZeroedData,
    WriterFlagSet,
    DataPastEof,
    UnfinishedWrite,
    ChangedWhileReading,
    Unsupported,
    PartOfSet,
    MissingSource,
    HeapExceedsCache,
    TinyChunks,
    OversizedChunks,
    UnaccountedSpace,
    ScatteredMetadata,
    NeedsPlugin,
    Compressible,
    VariableLengthOverhead,
    TinyObjects,
};

Severity severityOf(FindingCode code);
/// The stable words of the command line: "error", "btree_invariant".
std::string_view nameOf(Severity severity);
std::string_view nameOf(FindingCode code);
/// "inconsistent index" for "btree_invariant".
std::string wordsForCode(std::string_view name);

/// A link's or attribute's name in the file's own bytes, some of a dataset's values, or a whole object.
using LostItem = std::variant<std::string, index::ElementRange, ObjectName>;

struct Loss {
    std::optional<walk::LossCount> links;
    std::optional<walk::LossCount> chunks;
    std::optional<walk::LossCount> attributes;
    /// Which; at most Damage::mostItems.
    std::vector<LostItem> items;
    /// libhdf5 may still read them, but not to be trusted. Otherwise it refuses.
    bool isOnlyInDoubt = false;

    void add(const walk::LostItem& item);
    bool isListFull() const { return items.size() >= walk::Damage::mostItems; }
};

/// It holds no sentence: see wording.h and shell_line.h.
struct Finding {
    FindingCode code = FindingCode::Checksum;
    Cause cause;
    std::optional<StructureRef> structure;
    ObjectName object;
    Loss loss;
    Remedy remedy;
    /// Causes with the same code that come past the limit of the list, and get no finding of their own.
    std::uint64_t unlisted = 0;
    /// What the file would shrink by if the advice were taken.
    std::optional<std::uint64_t> savesBytes;

    Severity severity() const { return severityOf(code); }
};

/// The unlisted ones included.
std::uint64_t countCauses(std::span<const Finding> findings, Severity severity);

} // namespace h5loupe::diagnosis
