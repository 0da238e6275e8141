#pragma once

#include "model/format/object/object_content.h"

namespace h5loupe::format
{

/// Gives an otherwise whole header a fault where its messages contradict each other. Version 1 headers have no
/// checksum, so that is the only sign of their damage.
void checkMessagesAgree(ObjectContent& object);

} // namespace h5loupe::format
