#include "model/sets/virtual_dataset.h"

#include "model/base/text.h"
#include "model/sets/conversion.h"
#include "model/sets/gatherer.h"

#include <fmt/format.h>

#include <algorithm>

namespace h5loupe::sets
{
namespace
{

/// How many of the set's elements lie within the shape.
std::uint64_t countWithin(const ElementSet& set, const Dimensions& shape)
{
    std::uint64_t count = 0;
    for (const auto& [first, last] : set.blocks(Source::mostRanges * 1000)) {
        std::uint64_t inBlock = 1;
        for (std::size_t axis = 0; axis < shape.size(); ++axis)
            inBlock *= std::min(last[axis] + 1, shape[axis]) - std::min(first[axis], shape[axis]);
        count += inBlock;
    }
    return count;
}

} // namespace

VirtualDataset::VirtualDataset(const FilePointer& file, const format::ObjectContent& dataset, const Trail& trail)
    : m_dataset(dataset), m_opener(file, dataset.address(), trail)
{
}

tl::expected<std::unique_ptr<const values::Elsewhere>, values::Refusal>
VirtualDataset::open(const FilePointer& file, const format::ObjectContent& dataset, const Trail& trail,
                     const std::stop_token& stop)
{
    std::unique_ptr<VirtualDataset> opened(new VirtualDataset(file, dataset, trail));
    auto settled = settleMappings(dataset, opened->m_opener, stop);
    if (!settled)
        return tl::unexpected(std::move(settled.error()));
    opened->m_settled = std::move(*settled);
    if (!trail.steps.empty())
        trail.shared->nestedMappings += opened->count();
    return opened;
}

VirtualDataset::FittedSource VirtualDataset::openFitted(const Mapping& mapping) const
{
    FittedSource open{m_opener.open(mapping.file, mapping.dataset)};
    if (!open.values)
        return open;
    const Dimensions& shape = open.values->shape();
    open.taken = mapping.taken.value_or(ElementSet::all(shape));
    const std::vector<std::uint64_t>& reach = open.taken.reach();
    if (mapping.taken && !reach.empty() && reach.size() != shape.size()) {
        open.source.state = SourceState::Misfit;
        open.source.detail =
            fmt::format("it has {}, and the mapping {}", countOf(shape.size(), "dimension"), reach.size());
    } else if (open.taken.elements() != mapping.filled.elements() || open.taken.elements() == format::allOnes) {
        open.source.state = SourceState::Misfit;
        open.source.detail =
            fmt::format("it gives {}, and the mapping fills {}", countOf(open.taken.elements(), "element"),
                        formatCount(mapping.filled.elements()));
    } else if (mapping.taken && open.taken.elements() > 0 && !std::ranges::equal(reach, shape, std::less_equal()) &&
               !open.source.isInTrouble()) {
        open.source.state = SourceState::TooShort;
        open.source.detail = fmt::format("its shape is {}, and the mapping needs {}", format::shapeText(shape),
                                         format::shapeText(reach));
    }
    if (open.source.state == SourceState::Misfit)
        open.values = nullptr;
    return open;
}

Source VirtualDataset::inspect(std::size_t index) const
{
    const Mapping& mapping = mappings()[index];
    const FittedSource open = openFitted(mapping);
    const ElementSet& taken = open.taken;
    Source source = open.source;
    source.fills = mapping.filled.text() + (mapping.rule.empty() ? "" : ", " + mapping.rule);
    source.takes = mapping.taken ? mapping.taken->text() : "everything";
    if (!source.isInTrouble())
        return source;
    source.hiddenFile = mapping.hiddenFile;
    source.lostElements = mapping.filled.elements();
    source.lost = mapping.filled.blocks(Source::mostRanges);
    if (source.state == SourceState::TooShort) {
        const std::uint64_t kept = countWithin(taken, open.values->shape());
        source.lostElements -= kept;
        // A source that is short along its first axis, as after an aborted run, loses the end of what it fills.
        Dimensions first;
        mapping.filled.elementAt(std::min(kept, mapping.filled.elements() - 1), first);
        if (source.lost.size() == 1 &&
            std::ranges::equal(std::span(taken.reach()).subspan(1), std::span(open.values->shape()).subspan(1),
                               std::less_equal()))
            source.lost.front().first.assign(first.begin(), first.end());
    }
    return source;
}

std::optional<std::string> VirtualDataset::whyUnread(const OpenSource& open) const
{
    if (!open.values)
        return describeState(open.source);
    const format::Datatype& type = open.values->type();
    const std::string name = fmt::format("{} in {}", printable(open.source.object), printable(open.source.lastFile));
    if (type.holdsPointers() && open.values->file().stamp() != m_opener.file().stamp())
        return fmt::format("the elements of {} point into that file, so open it to read them", name);
    if (!areStoredAlike(type, *m_dataset.datatype) && !canConvert(type, *m_dataset.datatype))
        return fmt::format("{} has another type, {}, and h5loupe converts only numbers", name, toText(type));
    return std::nullopt;
}

void VirtualDataset::read(values::Assembly& assembly, const std::stop_token& stop) const
{
    if (m_opener.trail().steps.size() == 1)
        m_opener.trail().shared->nestedMappings = 0;
    const std::vector<values::Slice> slices = slicesOf(assembly.selection());
    const std::uint32_t unmapped = assembly.addGap(
        values::SourceGap{values::GapKind::Absent, "No mapping covers it, so it reads as the fill value."});
    assembly.putGap(0, assembly.selection().elements(), unmapped);
    for (const Mapping& mapping : mappings()) {
        if (!mapping.filled.touches(slices) || stop.stop_requested())
            continue;
        const FittedSource open = openFitted(mapping);
        if (const std::optional<std::string> cause = whyUnread(open)) {
            const std::uint32_t gapNumber =
                assembly.addGap(values::SourceGap{.words = "Some elements have no value: " + *cause + '.'});
            // Where mappings overlap, one without a source takes nothing away.
            mapping.filled.forEachRun(slices, [&](const ElementSet::Run& run) {
                assembly.replaceGap(run.position, run.count, unmapped, gapNumber);
                return !stop.stop_requested();
            });
            continue;
        }
        Gatherer gatherer(assembly, *m_dataset.datatype, *open.values, open.source, stop);
        mapping.filled.forEachRun(slices, [&](const ElementSet::Run& run) {
            gatherer.add(open.taken, run);
            return !stop.stop_requested();
        });
        gatherer.flush();
    }
}

} // namespace h5loupe::sets
