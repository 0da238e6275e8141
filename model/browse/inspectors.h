#pragma once

#include "model/index/btree2_index.h"

namespace h5loupe::browse
{

/// Each decodes one structure into the recorder, and may name its role.
format::Status inspectBTree2Header(index::BTree2Index& index, format::Recorder& recorder);
format::Status inspectHeapPart(format::Reader& reader, const StructureRef& ref, format::Recorder& recorder,
                               std::string& role);

} // namespace h5loupe::browse
