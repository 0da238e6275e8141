#pragma once

#include "model/diagnosis/finding.h"

// The messages of the findings that are only advice.

namespace h5loupe::diagnosis
{

Phrase wordsFor(const LargeNameHeap& cause, const Finding& finding);
Phrase wordsFor(const TinyChunks& cause, const Finding& finding);
Phrase wordsFor(const OversizedChunks& cause, const Finding& finding);
Phrase wordsFor(const WastedSpace& cause, const Finding& finding);
Phrase wordsFor(const ScatteredMetadata& cause, const Finding& finding);
Phrase wordsFor(const MissingPlugin& cause, const Finding& finding);
Phrase wordsFor(const UnpackedData& cause, const Finding& finding);
Phrase wordsFor(const ShortStrings& cause, const Finding& finding);
Phrase wordsFor(const TinyObjects& cause, const Finding& finding);

} // namespace h5loupe::diagnosis
