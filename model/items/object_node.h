#pragma once

#include "model/browse/object.h"
#include "model/items/tree_model.h"
#include "model/session/job.h"

namespace h5loupe::items
{

/// A link, or a range of a large group's links.
struct ObjectNode : TreeNode<ObjectNode> {
    browse::Link link;
    browse::ObjectSummary summary;
    std::optional<Slice> range;
    /// A group's links once they are read; for a range, those of its group.
    std::shared_ptr<const browse::LinkList> links;

    bool wasFetched = false;
    /// The file changed while `reading` ran.
    bool isStale = false;
    session::Job reading;
};

/// The group that holds a link, or whose links a range holds. Null for a top row.
const ObjectNode* groupAbove(const ObjectNode& node);

bool isTop(const ObjectNode& node);
bool isShortcut(const ObjectNode& node);
std::string pathOfNode(const ObjectNode& node);

/// The group above that a hard link leads back to, if it does.
const ObjectNode* cycleStart(const ObjectNode& node);

} // namespace h5loupe::items
