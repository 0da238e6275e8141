#include "model/diagnosis/finding.h"

#include <array>

namespace h5loupe::diagnosis
{
namespace
{

struct CodeInfo {
    FindingCode code;
    std::string_view name;
    Severity severity;
    std::string_view words;
};

constexpr std::array codeTable{
    CodeInfo{FindingCode::Checksum, "checksum", Severity::Error, "bad checksum"},
    CodeInfo{FindingCode::Signature, "signature", Severity::Error, "missing signature"},
    CodeInfo{FindingCode::Truncated, "truncated", Severity::Error, "cut short"},
    CodeInfo{FindingCode::Overlap, "overlap", Severity::Error, "overlap"},
    CodeInfo{FindingCode::OutOfRange, "out_of_range", Severity::Error, "impossible value"},
    CodeInfo{FindingCode::BTreeInvariant, "btree_invariant", Severity::Error, "inconsistent index"},
    CodeInfo{FindingCode::Cycle, "cycle", Severity::Error, "cycle"},
    CodeInfo{FindingCode::Limit, "limit", Severity::Error, "past a limit"},
    CodeInfo{FindingCode::ReadError, "read_error", Severity::Error, "unreadable bytes"},
    CodeInfo{FindingCode::BadChunk, "bad_chunk", Severity::Error, "bad chunks"},
    CodeInfo{FindingCode::BadReference, "bad_reference", Severity::Error, "references to nothing"},
    CodeInfo{FindingCode::ZeroedData, "zeroed_data", Severity::Warning, "zeroed values"},
    CodeInfo{FindingCode::WriterFlagSet, "writer_flag_set", Severity::Warning, "not closed"},
    CodeInfo{FindingCode::DataPastEof, "data_past_eof", Severity::Warning, "data past the stored end"},
    CodeInfo{FindingCode::UnfinishedWrite, "unfinished_write", Severity::Warning, "unfinished write"},
    CodeInfo{FindingCode::ChangedWhileReading, "changed_while_reading", Severity::Warning, "changed while it was read"},
    CodeInfo{FindingCode::Unsupported, "unsupported", Severity::Warning, "not understood"},
    CodeInfo{FindingCode::PartOfSet, "part_of_set", Severity::Warning, "part of a set"},
    CodeInfo{FindingCode::MissingSource, "missing_source", Severity::Warning, "missing source"},
    CodeInfo{FindingCode::HeapExceedsCache, "heap_exceeds_cache", Severity::Advice, "too many names to cache"},
    CodeInfo{FindingCode::TinyChunks, "tiny_chunks", Severity::Advice, "tiny chunks"},
    CodeInfo{FindingCode::OversizedChunks, "oversized_chunks", Severity::Advice, "oversized chunks"},
    CodeInfo{FindingCode::UnaccountedSpace, "unaccounted_space", Severity::Advice, "unused space"},
    CodeInfo{FindingCode::ScatteredMetadata, "scattered_metadata", Severity::Advice, "scattered metadata"},
    CodeInfo{FindingCode::NeedsPlugin, "needs_plugin", Severity::Advice, "needs a plugin"},
    CodeInfo{FindingCode::Compressible, "compressible", Severity::Advice, "would compress"},
    CodeInfo{FindingCode::VariableLengthOverhead, "variable_length_overhead", Severity::Advice, "costly short strings"},
    CodeInfo{FindingCode::TinyObjects, "tiny_objects", Severity::Advice, "tiny datasets"},
};
static_assert(isIndexedBy(codeTable, &CodeInfo::code));

} // namespace

Severity severityOf(FindingCode code)
{
    return codeTable.at(static_cast<std::size_t>(code)).severity;
}

std::string_view nameOf(FindingCode code)
{
    return codeTable.at(static_cast<std::size_t>(code)).name;
}

std::string wordsForCode(std::string_view name)
{
    const auto* known = std::ranges::find(codeTable, name, &CodeInfo::name);
    return std::string(known == codeTable.end() ? name : known->words);
}

std::string_view nameOf(Severity severity)
{
    switch (severity) {
    case Severity::Error:
        return "error";
    case Severity::Warning:
        return "warning";
    case Severity::Advice:
        return "advice";
    }
    return {};
}

std::uint64_t countCauses(std::span<const Finding> findings, Severity severity)
{
    std::uint64_t count = 0;
    for (const Finding& finding : findings)
        count += finding.severity() == severity ? 1 + finding.unlisted : 0;
    return count;
}

void Loss::add(const walk::LostItem& item)
{
    if (items.size() < walk::Damage::mostItems)
        std::visit([this](const auto& lost) { items.emplace_back(lost); }, item);
}

} // namespace h5loupe::diagnosis
