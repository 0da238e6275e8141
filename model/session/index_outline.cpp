#include "model/session/index_outline.h"

#include "model/session/job.h"

#include <algorithm>

namespace h5loupe::session
{
namespace
{

/// Far deeper than any index that a file can hold.
constexpr std::size_t outlineDepthLimit = 70;

std::optional<std::size_t> positionIn(const IndexOutline::Level& level, const format::StructureRef& ref)
{
    const auto found = std::ranges::find_if(
        *level.nodes, [&](const browse::IndexNode& node) { return node.ref.isSameStructure(ref); });
    return found == level.nodes->end() ? std::nullopt : std::optional<std::size_t>(found - level.nodes->begin());
}

} // namespace

std::vector<format::StructureRef> IndexOutline::pathTo(const format::StructureRef& node) const
{
    std::vector<format::StructureRef> path;
    for (const Level& level : levels) {
        const auto position = positionIn(level, node);
        path.push_back((*level.nodes)[position.value_or(level.open)].ref);
        if (position)
            return path;
    }
    return {};
}

IndexOutline readOutline(const std::shared_ptr<const format::File>& file, const std::vector<format::StructureRef>& path,
                         const IndexOutline& previous, const std::stop_token& stop)
{
    IndexOutline outline{file};
    std::vector<format::StructureRef> refs{path.front()};
    bool isAsBefore = !previous.levels.empty() && previous.levels.front().openNode().ref.isSameStructure(path.front());
    for (std::size_t depth = 0; !refs.empty() && depth < outlineDepthLimit && !stop.stop_requested(); ++depth) {
        isAsBefore = isAsBefore && depth < previous.levels.size();
        IndexOutline::Level level;
        level.nodes = isAsBefore && previous.file == file ? previous.levels[depth].nodes
                                                          : shareLarge(browse::readIndexNodes(*file, refs, stop));
        if (level.nodes->empty())
            break;
        // A SWMR writer moves the nodes it changes, so a node that is gone is stood in for by its position.
        const std::size_t before = isAsBefore ? std::min(previous.levels[depth].open, level.nodes->size() - 1) : 0;
        level.open = depth < path.size() ? positionIn(level, path[depth]).value_or(before) : before;
        isAsBefore = isAsBefore && level.open == before;

        const bool closesCycle = std::ranges::any_of(outline.levels, [&](const IndexOutline::Level& above) {
            return above.openNode().ref.isSameStructure(level.openNode().ref);
        });
        refs = closesCycle ? std::vector<format::StructureRef>() : level.openNode().children;
        outline.levels.push_back(std::move(level));
    }
    return outline;
}

} // namespace h5loupe::session
