#include "model/cli/places.h"

#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

Json addressToJson(format::Address address)
{
    return address.isDefined() ? Json(address.value) : Json();
}

Json pathToJson(const std::optional<std::string>& path)
{
    return path ? Json(*path) : Json();
}

std::string ownerText(const scan::Scan& scan, scan::ObjectIndex owner)
{
    return scan.pathOf(owner).value_or(owner == scan::ObjectIndex::None ? "(the file)" : "(no path)");
}

} // namespace h5loupe::cli
