#include "model/diagnosis/check.h"

#include "model/diagnosis/diagnosis.h"
#include "model/format/file/open_file.h"

#include <algorithm>
#include <set>

namespace h5loupe::diagnosis
{
namespace
{

std::optional<CheckedScan> checkOnce(const File& file, const std::stop_token& stop, const scan::OnProgress& onProgress)
{
    std::optional<scan::Scan> scan = scan::scanFile(file, stop, onProgress);
    if (!scan)
        return std::nullopt;
    std::vector<Finding> findings = diagnose({file, *scan, stop});
    return CheckedScan{std::move(*scan), std::move(findings)};
}

bool isError(const Finding& finding)
{
    return finding.severity() == Severity::Error;
}

/// A writer leaves structures that disagree for a moment, though each is whole. Only what stays wrong is damage.
void keepLastingErrors(const File& file, std::vector<Finding>& findings, const std::stop_token& stop)
{
    const auto keyOf = [](const Finding& finding) {
        return std::pair(finding.code, finding.structure.value_or(StructureRef()).address);
    };
    const std::size_t before = findings.size();
    for (int round = 0; round < 2 && std::ranges::any_of(findings, isError); ++round) {
        const auto reopened = format::openFile(file.source());
        const auto again = reopened ? checkOnce(**reopened, stop, {}) : std::nullopt;
        if (!again)
            break;
        std::set<std::pair<FindingCode, Address>> lasting;
        std::ranges::transform(again->findings, std::inserter(lasting, lasting.end()), keyOf);
        std::erase_if(findings,
                      [&](const Finding& finding) { return isError(finding) && !lasting.contains(keyOf(finding)); });
    }
    if (const std::size_t cleared = before - findings.size(); cleared > 0) {
        std::erase_if(findings,
                      [](const Finding& finding) { return finding.code == FindingCode::ChangedWhileReading; });
        findings.insert(std::ranges::find_if_not(findings, isError), {.code = FindingCode::ChangedWhileReading,
                                                                      .cause = PassingFaults{cleared},
                                                                      .remedy = ByHand::CheckAgainLater});
    }
}

/// Half of such a scan is of bytes that are gone, so it is made again of what is left.
void noteShrinking(const File& file, CheckedScan& checked, const std::stop_token& stop)
{
    ShrunkFile shrunk{file.fileBytes(), file.source()->size()};
    const auto reopened = format::openFile(file.source());
    std::optional<CheckedScan> again = reopened ? checkOnce(**reopened, stop, {}) : std::nullopt;
    if (again && file.source()->size() >= (*reopened)->fileBytes()) {
        checked = std::move(*again);
        checked.hasChanged = true;
        shrunk = {file.fileBytes(), (*reopened)->fileBytes(), true};
    } else {
        shrunk.bytesAfter = std::min(shrunk.bytesAfter, file.source()->size());
        checked.findings = {{.code = FindingCode::Truncated, .cause = shrunk, .remedy = ByHand::CopyAgain}};
        return;
    }
    checked.findings.insert(std::ranges::find_if_not(checked.findings, isError),
                            {.code = FindingCode::ChangedWhileReading, .cause = shrunk, .remedy = ByHand::CheckAgainLater});
}

} // namespace

std::optional<CheckedScan> checkFile(const File& file, const std::stop_token& stop, const scan::OnProgress& onProgress)
{
    std::optional<CheckedScan> checked = checkOnce(file, stop, onProgress);
    if (const source::Identity now = file.source()->identity(); checked && now != file.stamp()) {
        checked->hasChanged = true;
        if (now.size < file.fileBytes())
            noteShrinking(file, *checked, stop);
        else
            keepLastingErrors(file, checked->findings, stop);
    }
    return stop.stop_requested() ? std::nullopt : std::move(checked);
}

} // namespace h5loupe::diagnosis
