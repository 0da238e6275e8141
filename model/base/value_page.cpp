#include "model/base/value_page.h"

#include <nlohmann/json.hpp>

namespace h5loupe
{

Json toJson(const ValueRequest& request)
{
    return {{"file", bytesToJson(request.file)},
            {"dataset", bytesToJson(request.dataset)},
            {"start", request.start},
            {"confirmed", request.isConfirmed}};
}

Json toJson(const ValuePage& page)
{
    return {{"shape", page.shape},
            {"start", page.start},
            {"headings", page.headings},
            {"rows", page.rows},
            {"question", page.question}};
}

ValueRequest valueRequestFromJson(const Json& json)
{
    ValueRequest request{bytesFromJson(json.at("file")), bytesFromJson(json.at("dataset"))};
    json.at("start").get_to(request.start);
    json.at("confirmed").get_to(request.isConfirmed);
    return request;
}

ValuePage valuePageFromJson(const Json& json)
{
    ValuePage page;
    json.at("shape").get_to(page.shape);
    json.at("start").get_to(page.start);
    json.at("headings").get_to(page.headings);
    json.at("rows").get_to(page.rows);
    json.at("question").get_to(page.question);
    return page;
}

} // namespace h5loupe
