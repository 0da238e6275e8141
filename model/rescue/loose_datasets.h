#pragma once

#include "model/rescue/chunk_placer.h"
#include "model/rescue/patterns.h"

namespace h5loupe::rescue
{

/// Puts the chunks of each kind under lost+found, in the order given, as one dataset with a first axis that counts
/// them.
void addLooseDatasets(const Scene& scene, std::span<const search::LooseChunk> chunks, const Patterns& patterns,
                      std::span<const Lead> leads, Inventory& inventory);

} // namespace h5loupe::rescue
