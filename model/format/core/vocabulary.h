#pragma once

// The format's words that every layer above it uses on nearly every line.

#include "model/format/core/dimensions.h"
#include "model/format/core/file.h"
#include "model/format/core/object_kinds.h"

namespace h5loupe
{

using format::Address;
using format::ByteRange;
using format::Bytes;
using format::Dimensions;
using format::Fault;
using format::FaultCode;
using format::File;
using format::LayoutClass;
using format::LinkKind;
using format::objectHeaderRef;
using format::ObjectKind;
using format::Phrase;
using format::phrase;
using format::StructureKind;
using format::StructureRef;

} // namespace h5loupe
