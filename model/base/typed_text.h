#pragma once

#include <string>
#include <string_view>

namespace h5loupe
{

/// Lower case and trimmed, with the no-break spaces of word processors and spreadsheets made plain.
std::string foldedText(std::string_view text);

/// Lower case, with words joined by underscores: "Age-Out" becomes "age_out".
std::string normalisedName(std::string_view text);

/// Text from a user, quoted for a message: printable, and cut short.
std::string quotedInput(std::string_view text);

} // namespace h5loupe
