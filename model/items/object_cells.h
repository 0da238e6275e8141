#pragma once

#include "model/items/object_node.h"
#include "model/session/document.h"

namespace h5loupe::items
{

/// What a row of the object tree shows: its name with the scan's badge, and then its contents.
Cell objectCell(const ObjectNode& node, int column, const session::Document& document);

} // namespace h5loupe::items
