#pragma once

#include "model/cache/fields.h"

namespace h5loupe::cache
{

/// What is wrong with, or worth knowing about, one field.
struct Remark {
    /// The field's name, or a profile's unknown key made printable.
    std::string field;
    /// A printable sentence that names the field.
    std::string message;
    /// What the field may hold; empty in a note.
    std::string range;
};

/// Every rule of libhdf5 that the settings break. NaN and infinity are refused too, although libhdf5 takes them.
std::vector<Remark> brokenRules(const Config& config);

/// Settings that libhdf5 accepts and that then do nothing.
std::vector<Remark> inertSettings(const Config& config);

/// What the field may hold, given the others: "1 KiB to 32 MiB", "at least 1". Empty for most flags.
std::string allowedRange(const Field& field, const Config& config);

/// The messages, one after the other.
std::string joined(const std::vector<Remark>& remarks);

} // namespace h5loupe::cache
