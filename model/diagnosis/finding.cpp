#include "model/diagnosis/finding.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace h5loupe::diagnosis
{

Severity severityOf(FindingCode code)
{
    if (code <= FindingCode::Limit)
        return Severity::Error;
    return code <= FindingCode::PartOfSet ? Severity::Warning : Severity::Advice;
}

std::string_view nameOf(Severity severity)
{
    return std::array{"error", "warning", "advice"}[static_cast<std::size_t>(severity)];
}

std::string_view nameOf(FindingCode code)
{
    constexpr std::array names{"checksum",
                               "signature",
                               "truncated",
                               "overlap",
                               "out_of_range",
                               "btree_invariant",
                               "cycle",
                               "limit",
                               "writer_flag_set",
                               "data_past_eof",
                               "changed_while_reading",
                               "unsupported",
                               "part_of_set",
                               "heap_exceeds_cache",
                               "tiny_chunks",
                               "oversized_chunks",
                               "unaccounted_space",
                               "scattered_metadata"};
    static_assert(names.size() == static_cast<std::size_t>(FindingCode::ScatteredMetadata) + 1);
    return names[static_cast<std::size_t>(code)];
}

std::string findingsReport(const File& file, std::span<const Finding> findings)
{
    const auto count = [&](Severity severity) {
        return static_cast<std::uint64_t>(std::ranges::count(findings, severity, &Finding::severity));
    };
    std::string text = fmt::format(
        "{}: {}, {}, {} of advice\n", printable(file.path().string()), countOf(count(Severity::Error), "error"),
        countOf(count(Severity::Warning), "warning"), countOf(count(Severity::Advice), "piece"));
    for (const Finding& finding : findings) {
        const std::string_view remedy =
            std::string_view(finding.remedy).substr(0, finding.remedy.size() - finding.command.size());
        text += fmt::format("\n{} [{}]{}\n  {}\n  {}\n", nameOf(finding.severity()), nameOf(finding.code),
                            finding.objectPath ? " " + printable(*finding.objectPath) : "", finding.message,
                            remedy.substr(0, remedy.find_last_not_of(' ') + 1));
        if (!finding.command.empty())
            text += fmt::format("    {}\n", finding.command);
        if (finding.lostItems.size() > itemsInMessage) {
            text += "  Affected:\n";
            for (const std::string& item : finding.lostItems)
                text += fmt::format("    {}\n", item);
        }
    }
    return text;
}

std::optional<std::string> whyLibraryRefuses(const File& file)
{
    const format::Superblock& superblock = file.superblock();
    if (superblock.status.isDamaged())
        return fmt::format("libhdf5 would refuse this file, as its superblock is damaged: {}.",
                           superblock.status.fault->detail.text());
    if (!file.partOfSet().empty())
        return file.partOfSet() + " libhdf5 opens it only with the right file driver.";
    if (superblock.isOpenForSwmrWriting())
        return "libhdf5 would open this file only as a SWMR reader: a SWMR writer has it open, or ended without "
               "closing it.";
    if (superblock.isOpenForWriting())
        return "libhdf5 would refuse this file: a writer has it open, or ended without closing it.";
    if (file.end() < superblock.storedEnd) {
        return fmt::format("libhdf5 would refuse this file, as it is truncated: {} are missing from its end.",
                           countOf(superblock.storedEnd.value - file.end().value, "byte"));
    }
    return std::nullopt;
}

} // namespace h5loupe::diagnosis
