#pragma once

#include "model/hdf5/handle.h"

#include <cstddef>

namespace h5loupe::hdf5
{

/// One element of a native type as printable text, cut short with "…" after some 200 bytes.
std::string valueText(hid_t type, const std::byte* value);

/// The name of a member of a compound or enumeration, printable.
std::string memberName(hid_t type, unsigned member);

} // namespace h5loupe::hdf5
