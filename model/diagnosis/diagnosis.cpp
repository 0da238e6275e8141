#include "model/diagnosis/diagnosis.h"

#include "model/base/text.h"
#include "model/diagnosis/advice.h"

#include <fmt/format.h>

namespace h5loupe::diagnosis
{

void Evidence::attach(Finding& finding, scan::ObjectIndex object) const
{
    if (object == scan::ObjectIndex::None)
        return;
    finding.object = scan.at(object).address;
    finding.objectPath = scan.pathOf(object);
}

std::string Evidence::nameOf(scan::ObjectIndex object) const
{
    if (object == scan::ObjectIndex::None)
        return "the file";
    const auto path = scan.pathOf(object);
    return path ? printable(*path) : "the object at " + toText(scan.at(object).address);
}

std::vector<Finding> diagnose(const Evidence& evidence)
{
    std::vector<Finding> findings;
    diagnoseFileState(evidence, findings);
    diagnoseDamage(evidence, findings);
    diagnoseOverlaps(evidence, findings);
    std::ranges::stable_sort(findings, {}, &Finding::severity);
    adviseOnObjects(evidence, findings);
    // What damage has cut off, or a writer has not linked yet, would pass for wasted space.
    const bool isSound = findings.empty() || findings.front().severity() == Severity::Advice;
    if (isSound)
        adviseOnSpace(evidence, findings);
    return findings;
}

Finding passingFaultsFinding(std::uint64_t count)
{
    return {FindingCode::ChangedWhileReading,
            fmt::format("The file changed while it was read. Reading again cleared {}, so this is not damage.",
                        countOf(count, "apparent fault")),
            "Nothing needs mending. For figures that agree with each other, check again once the writer has finished."};
}

std::string itemsText(std::span<const std::string> items)
{
    constexpr std::size_t longest = 80;
    std::string text;
    for (const std::string& item : items.first(std::min(items.size(), itemsInMessage))) {
        std::size_t cut = std::min(item.size(), longest);
        while (cut < item.size() && (item[cut] & 0xc0) == 0x80)
            --cut;
        text += (text.empty() ? ": " : "; ") + item.substr(0, cut) + (cut < item.size() ? "…" : "");
    }
    return items.size() > itemsInMessage ? text + "; and more" : text;
}

} // namespace h5loupe::diagnosis
