#include "model/base/text.h"
#include "model/diagnosis/shell_line.h"
#include "model/diagnosis/wording.h"
#include "model/diagnosis/wording_of_losses.h"

#include <algorithm>
#include <fmt/format.h>

namespace h5loupe::diagnosis
{

std::string findingsReport(const File& file, const CheckedScan& scan)
{
    const std::vector<Finding>& findings = scan.findings;
    const auto count = [&](Severity severity) { return countCauses(findings, severity); };
    std::string text = fmt::format(
        "{}: {}, {}, {} of advice", printable(file.path().string()), countOf(count(Severity::Error), "error"),
        countOf(count(Severity::Warning), "warning"), countOf(count(Severity::Advice), "piece"));
    if (std::ranges::any_of(findings, &Finding::unlisted))
        text += fmt::format(", gathered in {}", countOf(findings.size(), "finding"));
    text += fmt::format("\n{}\n", scan.data ? describeCoverage(*scan.data)
                                            : "Only the structure was checked, and not the values.");
    if (scan.sourcesNotSought > 0)
        text += fmt::format("Not looked for: {} in other files.\n", countOf(scan.sourcesNotSought, "source"));
    for (const Finding& finding : findings) {
        text += fmt::format("\n{} [{}]{}\n  {}\n  {}\n", nameOf(finding.severity()), nameOf(finding.code),
                            finding.object.path ? " " + printable(*finding.object.path) : "", messageOf(finding).text(),
                            adviceOf(finding).text());
        if (const auto line = shellLineOf(finding.remedy))
            text += fmt::format("    {}\n", *line);
        if (finding.loss.items.size() > itemsInMessage) {
            text += "  Affected:\n";
            for (const LostItem& item : finding.loss.items)
                text += fmt::format("    {}\n", describe(item).text());
        }
    }
    return text;
}

} // namespace h5loupe::diagnosis
