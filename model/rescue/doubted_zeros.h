#pragma once

#include "model/rescue/inventory.h"

namespace h5loupe::rescue
{

/// Lists the values that no checksum covers and that lie in these runs of zeros, which are known or likely to be
/// damage.
void doubtZeros(const Scene& scene, const Ranges& zeros, Inventory& inventory);
/// The runs of zeros that reach out of damaged structures and chunks.
Ranges zerosAround(const File& file, const Ranges& damaged);

} // namespace h5loupe::rescue
