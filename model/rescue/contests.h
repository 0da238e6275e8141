#pragma once

#include "model/rescue/inventory.h"

// Where two objects claim the same bytes, or two links an object that counts one, the space was used again or a pointer
// is wrong. The side that must be the later keeps it. Between equals, neither does.

namespace h5loupe::rescue
{

/// Both need Entry::isNamed.
void settleBytes(const Scene& scene, Inventory& inventory);
void settleLinks(const Scene& scene, Inventory& inventory);

} // namespace h5loupe::rescue
