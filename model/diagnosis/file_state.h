#pragma once

#include "model/diagnosis/closing.h"

namespace h5loupe::diagnosis
{

/// What is known of the program that wrote a file.
struct WriterState {
    Closing closing;
    bool isAtWork = false;
    /// Those that are longer than their stored chunks.
    std::uint64_t datasetsLackingChunks = 0;
};

/// The file as a whole: cut short, not closed, longer than it says, or one of a set.
void diagnoseFileState(const Evidence& evidence, const WriterState& writer, const Repairs& repairs,
                       const LibraryReach& reach, std::vector<Finding>& findings);

} // namespace h5loupe::diagnosis
