#include "model/session/value_page.h"

#include "model/base/text.h"
#include "model/values/numbers.h"

#include <algorithm>

namespace h5loupe::session
{
namespace
{

ValuePage::Value pageValueAt(const values::Values& block, std::uint64_t position, const format::Datatype& type,
                             std::uint64_t offset, values::Targets& targets)
{
    ValuePage::Value value;
    if (const values::Gap* gap = block.gapAt(position))
        value = {.gap = gap->kind(), .cause = toPhrase(*gap)};
    if (!block.isKnown(position))
        return value;
    const Bytes bytes = block.at(position).subspan(std::min<std::uint64_t>(offset, block.elementBytes));
    values::ElementDescription element = describeElement(type, bytes, targets, values::cellStyle);
    value.text = std::move(element.text);
    value.links = std::move(element.links);
    if (element.loss) {
        value.gap = values::GapKind::Bad;
        value.cause = "It points to nothing: " + printable(element.loss->message) + '.';
    }
    return value;
}

} // namespace

tl::expected<ValuePage, format::Phrase> readValuePage(const values::DatasetValues& dataset,
                                                      std::vector<std::uint64_t> start,
                                                      const values::StoredTargets::PathOf& pathOf,
                                                      const std::stop_token& stop)
{
    constexpr std::uint64_t mostBytes = std::uint64_t{64} << 20;
    constexpr std::size_t mostMemberColumns = 100;
    const format::Datatype& type = dataset.type();
    const std::size_t rank = dataset.shape().size();
    ValuePage page{{dataset.shape().begin(), dataset.shape().end()}, std::move(start)};
    page.start.resize(rank);
    if (dataset.shape().product() == 0)
        return page;
    const std::uint64_t mostElements = mostBytes / type.size;
    if (mostElements == 0)
        return tl::unexpected(
            phrase("One element is larger than the {} that the table reads.", formatBytes(mostBytes)));

    values::Selection selection;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        page.start[axis] = std::min(page.start[axis], page.shape[axis] - 1);
        selection.axes.push_back({page.start[axis], 1});
    }
    const auto take = [&](std::size_t axis, std::uint64_t most) {
        return selection.axes[axis].count = std::min(most, page.shape[axis] - page.start[axis]);
    };
    const std::uint64_t width = rank < 2 ? 1 : take(rank - 1, std::min(ValuePage::columnLimit, mostElements));
    page.rows = rank < 1 ? 1 : take(page.rowDimension(), std::min(ValuePage::rowLimit, mostElements / width));
    const auto block = dataset.read(selection, stop);
    if (!block)
        return tl::unexpected(block.error().message);

    for (const values::Gap& gap : block->gaps) {
        if (gap.kind() != values::GapKind::Absent && page.firstProblem.empty())
            page.firstProblem = toPhrase(gap);
    }
    format::Reader reader(dataset.file(), stop);
    values::StoredTargets targets(reader, pathOf);
    const auto addColumn = [&](std::string heading, std::uint64_t column, const format::Datatype& part,
                               std::uint64_t offset) {
        ValuePage::Column& added =
            page.columns.emplace_back(ValuePage::Column{std::move(heading), values::isNumber(part)});
        for (std::size_t row = 0; row < page.rows && !stop.stop_requested(); ++row)
            added.cells.push_back(pageValueAt(*block, row * width + column, part, offset, targets));
    };
    if (rank < 2 && type.typeClass == format::TypeClass::Compound && type.members.size() <= mostMemberColumns) {
        for (const format::TypeMember& member : type.members)
            addColumn(printable(member.name), 0, member.type, member.offset);
    } else {
        for (std::uint64_t column = 0; column < width; ++column)
            addColumn(rank < 2 ? "value" : std::to_string(page.start.back() + column), column, type, 0);
    }
    return page;
}

} // namespace h5loupe::session
