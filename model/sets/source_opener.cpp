#include "model/sets/source_opener.h"

#include "model/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace h5loupe::sets
{

SourceOpener::SourceOpener(FilePointer file, Address virtualDataset, Trail trail)
    : m_file(std::move(file)), m_trail(std::move(trail))
{
    m_trail.steps.push_back({m_file->stamp(), virtualDataset});
}

bool SourceOpener::exists(std::string file, std::string dataset) const
{
    return m_trail.shared->locator.locate(m_file, Way::VirtualMapping, std::move(file), std::move(dataset)).file !=
           nullptr;
}

OpenSource SourceOpener::open(const std::string& file, const std::string& dataset) const
{
    if (m_trail.steps.size() > 1 && ++m_trail.shared->nestedMappings > Trail::mostNestedMappings) {
        return {{.way = Way::VirtualMapping,
                 .file = file,
                 .object = dataset,
                 .state = SourceState::Endless,
                 .lastFile = file,
                 .detail = "leads through more than " + countOf(Trail::mostNestedMappings, "nested mapping")}};
    }
    const std::scoped_lock lock(m_mutex);
    if (!m_lastSource || m_lastSource->source.file != file || m_lastSource->source.object != dataset)
        m_lastSource = openAfresh(file, dataset);
    return *m_lastSource;
}

OpenSource SourceOpener::openAfresh(const std::string& file, const std::string& dataset) const
{
    Located located = m_trail.shared->locator.locate(m_file, Way::VirtualMapping, file, dataset);
    const auto without = [&](SourceState state, std::string detail) {
        if (!located.source.isInTrouble())
            std::tie(located.source.state, located.source.detail) = std::tie(state, detail);
        return OpenSource{std::move(located.source)};
    };
    if (!located.file)
        return {std::move(located.source)};
    if (std::ranges::count(m_trail.steps, Trail::Step{located.file->stamp(), located.object}) > 0)
        return without(SourceState::Endless, "leads back to the virtual dataset itself");
    if (m_trail.steps.size() > Trail::mostLevels)
        return without(SourceState::Endless,
                       fmt::format("leads through more than {} virtual datasets", Trail::mostLevels));
    auto values = openValues(located.file, located.object, m_trail);
    if (values && !(*values)->doubt())
        return {std::move(located.source), std::move(*values)};
    switch (values ? values::Refusal::Kind::DamagedHeader : values.error().kind) {
    case values::Refusal::Kind::NotADataset:
        return without(SourceState::Misfit, "it is not a dataset");
    case values::Refusal::Kind::OutsideFolder:
        return without(SourceState::Unreadable,
                       "its values lie in raw files outside the folder, which are read only on request");
    default:
        return without(SourceState::Unreadable,
                       "the header of " + printable(dataset) + " is damaged, or of an unknown form");
    }
}

} // namespace h5loupe::sets
