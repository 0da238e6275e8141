#pragma once

#include "model/chunking/cost.h"
#include "model/diagnosis/remedy.h"

namespace h5loupe::chunking
{

/// A shape as people type it, which must suit the dataset.
Result<Shape> parseChunk(std::string_view text, const Tiling& tiling);

/// A copy beside the file, in which the dataset has these chunks.
diagnosis::Repack repackTo(const std::filesystem::path& file, const diagnosis::ObjectName& dataset, const Shape& chunk);

} // namespace h5loupe::chunking
