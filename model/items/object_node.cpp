#include "model/items/object_node.h"

namespace h5loupe::items
{

const ObjectNode* groupAbove(const ObjectNode& node)
{
    const ObjectNode* above = node.parent;
    if (above != nullptr && above->range)
        above = above->parent;
    return above != nullptr && above->parent != nullptr ? above : nullptr;
}

bool isTop(const ObjectNode& node)
{
    return node.parent != nullptr && node.parent->parent == nullptr;
}

bool isShortcut(const ObjectNode& node)
{
    return isTop(node) && node.row > 0;
}

std::string pathOfNode(const ObjectNode& node)
{
    std::string below;
    const ObjectNode* step = &node;
    for (; !isTop(*step); step = groupAbove(*step))
        below.insert(0, '/' + step->link.name);
    return isShortcut(*step) || below.empty() ? step->link.name + below : below;
}

const ObjectNode* cycleStart(const ObjectNode& node)
{
    if (node.range || node.summary.kind != format::ObjectKind::Group)
        return nullptr;
    const ObjectNode* above = groupAbove(node);
    while (above != nullptr && above->link.target != node.link.target)
        above = groupAbove(*above);
    return above;
}

} // namespace h5loupe::items
