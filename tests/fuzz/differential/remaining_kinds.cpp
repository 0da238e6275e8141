#include "tests/fuzz/differential/remaining_kinds.h"

#include <hdf5.h>

#include <regex>

namespace h5loupe::test
{
namespace
{

bool endsWith(const SpecimenField& field, const std::string& alternatives)
{
    return std::regex_search(field.id, std::regex("(" + alternatives + ")$"));
}

/// The library's errors have no codes of their own.
bool says(const LibraryReading& failure, std::string_view words)
{
    return failure.reason.find(words) != std::string::npos;
}

bool isLaterVersion(const SpecimenField& field, const Change& change, const LibraryReading& failure)
{
    constexpr unsigned newestDatatype = H5_VERSION_GE(2, 0, 0) ? 5 : H5_VERSION_GE(1, 12, 0) ? 4 : 3;
    constexpr unsigned newestLayout = H5_VERSION_GE(2, 0, 0) ? 5 : 4;
    // The bytes of a shared message have no fields of their own.
    const bool isDatatype = endsWith(field, "class_and_version") ||
                            (endsWith(field, "direct_block.objects") && says(failure, "version number for datatype"));
    return (isDatatype && change.value >> 4 > newestDatatype) ||
           (endsWith(field, "layout.version") && change.value > newestLayout);
}

} // namespace

std::string_view describe(RemainingKind kind)
{
    switch (kind) {
    case RemainingKind::FilteredChunk:
        return "a filtered chunk does not unpack (--data finds it)";
    case RemainingKind::HeapValue:
        return "a dataset's variable-length value is not found (--data finds it)";
    case RemainingKind::Source:
        return "an external or virtual source is missing or unfit";
    case RemainingKind::LaterVersion:
        return "a valid version is too new for this libhdf5";
    case RemainingKind::UnusedBits:
        return "a valid number uses under half of its bits";
    case RemainingKind::SmallHeap:
        return "a valid global heap is under 4 KiB";
    }
    return {};
}

std::optional<RemainingKind> remainingKindOf(const Specimen& specimen, const SpecimenField& field, const Change& change,
                                             const LibraryReading& failure)
{
    if (isLaterVersion(field, change, failure))
        return RemainingKind::LaterVersion;
    if (says(failure, "unused bits"))
        return RemainingKind::UnusedBits;
    if (says(failure, "global heap size is too small"))
        return RemainingKind::SmallHeap;
    if (failure.outcome == LibraryOutcome::Refused)
        return std::nullopt;
    const ValueTraits values = specimen.traitsOf(field);
    const std::string place = "layout.address|node.chunk|chunk_address";
    if (values.areFiltered &&
        endsWith(
            field,
            place +
                "|layout.flags|chunk_size|stored_size|filter_mask|filter.id|filter.parameters|direct_block.objects"))
        return RemainingKind::FilteredChunk;
    if (values.lieInGlobalHeap && endsWith(field, place + "|^global_heap.*|datatype.base_type.*"))
        return RemainingKind::HeapValue;
    if (values.haveSources && endsWith(field, "file_offset|name_offset|local_heap.data.text|"
                                              "mapping.file|virtual_selection.coordinates|entry.object_address"))
        return RemainingKind::Source;
    if (specimen.traits().haveSources && endsWith(field, "header.datatype.class_and_version"))
        return RemainingKind::Source;
    return std::nullopt;
}

} // namespace h5loupe::test
