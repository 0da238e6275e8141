#pragma once

#include "model/format/message/datatype.h"

namespace h5loupe::values
{

/// An integer, a bit field, an enumeration or a float, of any width and byte order.
bool isNumber(const format::Datatype& type);

/// The type must be a number, and `bytes` must hold as many elements as `numbers` has room for.
void toDoubles(const format::Datatype& type, format::Bytes bytes, std::span<double> numbers);

/// Up to 64 bits of one element, counted from its least significant bit.
std::uint64_t bitsOf(const format::Datatype& type, format::Bytes element, unsigned first, unsigned count);

/// One element of a float type that isNumber() accepts.
long double floatValue(const format::Datatype& type, format::Bytes element);

} // namespace h5loupe::values
