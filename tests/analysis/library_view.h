#pragma once

#include "tests/analysis/scanned.h"

namespace h5loupe::test
{

/// Empty if our reader and libhdf5 agree on every object's links, attributes, sizes and chunks.
QByteArray compareWithLibrary(const Scanned& scanned);

} // namespace h5loupe::test
