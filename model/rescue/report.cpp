#include "model/rescue/report.h"

#include "model/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace h5loupe::rescue
{

std::string Report::pathOf(std::size_t position) const
{
    std::vector<std::string_view> names;
    for (; position != 0; position = objects[position].parent)
        names.emplace_back(objects[position].name);
    return fmt::format("/{}", fmt::join(names.rbegin(), names.rend(), "/"));
}

bool Report::isComplete() const
{
    return unexplainedBytes == 0 &&
           std::ranges::all_of(objects, [](const Outcome& one) { return one.state == State::Whole && !one.isFound; });
}

std::string summaryOf(const Report& report)
{
    const auto count = [&](State state) {
        return formatCount(std::ranges::count_if(
            report.objects, [&](const Outcome& one) { return one.state == state && !one.isFound; }));
    };
    if (report.isComplete())
        return fmt::format("Nothing is lost: {}, all whole.", countOf(report.objects.size(), "object"));
    const auto finds = std::ranges::count_if(
        report.objects, [](const Outcome& one) { return one.isFound && one.parent != 0 && one.state != State::Lost; });
    return fmt::format("Under their own names: {} whole, {} partial, {} lost.{}", count(State::Whole),
                       count(State::Partial), count(State::Lost),
                       finds > 0 ? fmt::format(" Found without their place: {}.", countOf(finds, "object")) : "");
}

std::string detailsOf(const Outcome& outcome)
{
    constexpr std::size_t mostNamed = 5;
    std::vector<std::string> lost;
    for (const auto& [first, last] :
         std::span(outcome.lostElements).first(std::min(outcome.lostElements.size(), mostNamed))) {
        lost.push_back(first.empty()   ? "the value"
                       : first == last ? "element " + format::coordinatesText(first)
                                       : fmt::format("elements {} to {}", format::coordinatesText(first),
                                                     format::coordinatesText(last)));
    }
    if (outcome.lostElements.size() > mostNamed)
        lost.push_back(countOf(outcome.lostElements.size() - mostNamed, "more range"));
    for (const std::string& name : outcome.lostAttributes)
        lost.push_back("the attribute " + printable(name));
    if (lost.empty())
        return outcome.remark;
    return fmt::format("Lost{}: {}. {}", outcome.lostChunks > 0 ? ", in " + countOf(outcome.lostChunks, "chunk") : "",
                       fmt::join(lost, "; "), outcome.remark);
}

std::string reportText(const Report& report)
{
    std::string text;
    for (std::size_t position = 0; position < report.objects.size(); ++position) {
        const Outcome& outcome = report.objects[position];
        if (outcome.remark.empty())
            continue;
        text +=
            fmt::format("{:8}{}{}\n        {}\n",
                        outcome.isFound && outcome.state == State::Whole ? "found" : nameIn(stateNames, outcome.state),
                        printable(report.pathOf(position)), outcome.form.empty() ? "" : "  (" + outcome.form + ")",
                        detailsOf(outcome));
    }
    text += (text.empty() ? "" : "\n") + summaryOf(report) + '\n';
    for (const std::string& note : report.notes)
        text += note + '\n';
    return text;
}

} // namespace h5loupe::rescue
