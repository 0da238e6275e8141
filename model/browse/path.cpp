#include "model/base/object_path.h"
#include "model/base/text.h"
#include "model/browse/index_tree.h"
#include "model/walk/object_walk.h"

#include <fmt/format.h>

namespace h5loupe::browse
{
namespace
{

struct Step {
    Address target;
    /// Set for a soft link.
    std::optional<std::string> path;
};

Result<Step> followName(const File& file, Address group, std::string_view name)
{
    for (const ObjectPart& part : partsOf(file, group)) {
        if (part.key != index::IndexKey::LinkName)
            continue;
        if (const auto lookup = lookUp(file, part.ref, name); lookup && lookup->target)
            return Step{lookup->target->address};
    }
    // Soft links, small groups, and links that only the heap still has.
    Result<Step> step = fail(fmt::format("there is no \"{}\"", printable(name)));
    walk::Walk walk(file, {});
    walk::ObjectWalk objects(walk);
    objects.open(group);
    objects.walkLinks([&](const walk::FoundLink& link) {
        if (link.message.name != name)
            return;
        if (link.message.kind == LinkKind::Hard)
            step = Step{link.message.target};
        else if (link.message.kind == LinkKind::Soft)
            step = Step{{}, std::string(link.message.path)};
        else
            step = fail(fmt::format("\"{}\" leads out of the file ({}), and is not followed", printable(name),
                                    printable(link.message.destination())));
    });
    return step;
}

Result<Address> followPath(const File& file, Address start, std::string_view path, unsigned& softLinks)
{
    Address object = path.starts_with('/') ? file.superblock().root : start;
    for (const std::string& name : namesInPath(path)) {
        const Result<Step> step = followName(file, object, name);
        if (!step)
            return tl::unexpected(step.error());
        if (step->path && ++softLinks > format::limits::softLinks)
            return fail(fmt::format("its soft links go on for more than {} steps", format::limits::softLinks));
        const Result<Address> next = step->path ? followPath(file, object, *step->path, softLinks) : step->target;
        if (!next)
            return next;
        object = *next;
    }
    return object;
}

} // namespace

Result<Address> resolvePath(const File& file, std::string_view path)
{
    unsigned softLinks = 0;
    const Result<Address> object = followPath(file, file.superblock().root, path, softLinks);
    return object ? object : fail(fmt::format("Cannot find {}: {}.", printable(path), object.error().message));
}

} // namespace h5loupe::browse
