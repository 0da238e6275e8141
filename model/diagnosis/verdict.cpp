#include "model/diagnosis/verdict.h"

#include "model/base/text.h"
#include "model/diagnosis/headline.h"

#include <algorithm>
#include <fmt/format.h>

namespace h5loupe::diagnosis
{

namespace
{

template <typename Wanted>
const Wanted* findCause(std::span<const Finding> findings)
{
    const auto found = std::ranges::find_if(
        findings, [](const Finding& finding) { return std::holds_alternative<Wanted>(finding.cause); });
    return found == findings.end() ? nullptr : &std::get<Wanted>(found->cause);
}

/// A rescue does all that mending does.
std::optional<Action> widestAction(std::span<const Finding> findings)
{
    std::optional<Action> widest;
    for (const Finding& finding : findings) {
        const std::optional<Action> action =
            finding.severity() == Severity::Advice ? std::nullopt : actionOf(finding.remedy);
        if (action && (!widest || std::holds_alternative<Rescue>(*action)))
            widest = action;
    }
    return widest;
}

} // namespace

Wholeness judgeWholeness(std::span<const Finding> findings)
{
    using enum Wholeness::Kind;
    const std::uint64_t errors = countCauses(findings, Severity::Error);
    const auto verdict = [&](std::string sentence) {
        return Wholeness{errors > 0 ? Broken : InDoubt, std::move(sentence), widestAction(findings)};
    };
    if (const auto* writer = findCause<LiveWriter>(findings); writer && errors == 0)
        return {BeingWritten, fmt::format("{} is writing this file. What it has stored so far is shown.",
                                          printable(writer->program))};
    if (const auto* unindexed = findCause<UnindexedBytes>(findings))
        return verdict(fmt::format(
            "The writer of this file did not finish. About {} of its data lie where libhdf5 cannot find them.",
            formatBytes(unindexed->bytes)));
    if (const auto* cut = findCause<CutFile>(findings); cut && !cut->isOnlyWrongEnd())
        return verdict(fmt::format("This file is cut short: {}{} are missing from its end.",
                                   cut->mayBeLonger ? "at least " : "", formatBytes(cut->missingBytes())));
    if (std::ranges::count(findings, FindingCode::ReadError, &Finding::code) > 0)
        return verdict("The disk cannot read all of this file.");
    if (errors > 0)
        return verdict(fmt::format("This file is damaged. {}{}.", headlineOf(findings.front()),
                                   errors > 1 ? ", and " + countOf(errors - 1, "more error") : ""));
    if (findCause<UnclosedFile>(findings) || findCause<DataPastEnd>(findings))
        return verdict(
            "The writer of this file did not close it, so other programs may refuse it, or miss part of it.");
    if (findCause<ZeroedValues>(findings))
        return verdict("Some values of this file are zeros that look like a failed transfer.");
    return {};
}

} // namespace h5loupe::diagnosis
