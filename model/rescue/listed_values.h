#pragma once

#include "model/rescue/chunk_placer.h"
#include "model/rescue/inventory.h"
#include "model/walk/object_walk.h"

// Both list in the array what a dataset's own structures vouch for, and note in the entry what they show to be lost.

namespace h5loupe::rescue
{

void listContiguous(const Scene& scene, const format::Layout& layout, content::Array& array, Entry& entry);

/// Chunks outside the shape become leads. Returns whether the index is damaged.
bool listIndexedChunks(const Scene& scene, walk::Walk& walk, const format::ObjectContent& stored, content::Array& array,
                       Entry& entry, std::vector<Lead>& leads);

} // namespace h5loupe::rescue
