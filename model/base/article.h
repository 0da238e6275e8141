#pragma once

#include <string>
#include <string_view>

namespace h5loupe
{

/// "a chunk", "an object header", "an 11 MiB". It suits our own nouns, which are all spoken as they are spelt.
inline std::string withArticle(std::string_view words)
{
    const std::string_view number = words.substr(0, words.find_first_not_of("0123456789"));
    const bool isElevenOrEighteen = number.size() % 3 == 2 && (number.starts_with("11") || number.starts_with("18"));
    return (isElevenOrEighteen || words.find_first_of("aeiou8") == 0 ? "an " : "a ") + std::string(words);
}

} // namespace h5loupe
