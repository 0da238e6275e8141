#include "model/cli/command.h"

#include <algorithm>

namespace h5loupe::cli
{

int takeTrailingWords(const Command& command, std::span<char*> words)
{
    const auto dashes = std::ranges::find(words, std::string_view("--"));
    if (command.trailingWords == nullptr || words.size() < 2 || words[1] != command.name || dashes == words.end())
        return static_cast<int>(words.size());
    command.trailingWords->assign(dashes + 1, words.end());
    return static_cast<int>(dashes - words.begin());
}

Parameter fileParameter(std::string& path)
{
    return {"FILE", "The HDF5 file, or its URL", &path, true};
}

Parameter memoryParameter(std::string& size)
{
    return {"--memory", "The most to hold of the values at a time, such as 256M; 1 GiB by default", &size};
}

} // namespace h5loupe::cli
