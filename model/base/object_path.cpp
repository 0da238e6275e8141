#include "model/base/object_path.h"

#include <algorithm>

namespace h5loupe
{

std::vector<std::string> namesInPath(std::string_view path)
{
    std::vector<std::string> names;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        if (!name.empty() && name != ".")
            names.emplace_back(name);
        path.remove_prefix(std::min(name.size() + 1, path.size()));
    }
    return names;
}

std::string joinPath(std::string_view group, std::string_view name)
{
    return std::string(group).append(group == "/" ? "" : "/").append(name);
}

std::string tidyPath(std::string_view typed)
{
    std::string path;
    for (const std::string& name : namesInPath(typed))
        path.append(1, '/').append(name);
    return path.empty() ? "/" : path;
}

} // namespace h5loupe
