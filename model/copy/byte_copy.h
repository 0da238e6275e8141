#pragma once

#include "model/content/chunk_loading.h"

namespace h5loupe::copy
{

/// Writes the first `size` bytes of the source over those of an existing file. Throws Obstacle.
void copyBytes(const source::Source& from, std::uint64_t size, const std::filesystem::path& into,
               const content::Workroom& room);
/// Throws Obstacle unless the two have the same bytes.
void requireSameBytes(const source::Source& one, const source::Source& other, const content::Workroom& room);

} // namespace h5loupe::copy
