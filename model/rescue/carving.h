#pragma once

#include "model/rescue/chunk_placer.h"
#include "model/rescue/patterns.h"

namespace h5loupe::rescue
{

struct Carved {
    /// In order of address.
    std::vector<search::LooseChunk> chunks;
    /// What is left.
    Ranges rest;
    std::uint64_t bytesSkipped = 0;
};

/// Finds the chunks in the ranges, those with the best evidence first. `zeros` are the long runs of zeros.
Carved carve(const Scene& scene, Ranges ranges, const Ranges& zeros, const Patterns& patterns,
             std::span<const Lead> leads);

} // namespace h5loupe::rescue
