#pragma once

#include "model/diagnosis/finding.h"

namespace h5loupe::diagnosis
{

/// A message names this many of what is lost.
inline constexpr std::size_t itemsInMessage = 5;

/// Cut to the length of a line.
Phrase shortened(const Phrase& item);
/// ": a; b; c; d; e; and more", or nothing.
Phrase firstItems(std::span<const LostItem> items);
/// " This costs 2 links: a; b.", or nothing.
Phrase lossWords(const Loss& loss);

} // namespace h5loupe::diagnosis
