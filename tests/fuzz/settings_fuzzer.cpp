#include "model/base/typed_number.h"
#include "model/cache/export_code.h"
#include "model/cache/profile.h"
#include "model/cache/value_text.h"

#include <cstdlib>

using namespace h5loupe;
using namespace h5loupe::cache;

/// Tries the text as a size, as each field's value and as a profile. What is accepted must survive being written out.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    if (const auto bytes = parseSize(text); bytes && parseSize(exactSize(*bytes)).value() != *bytes)
        std::abort();
    for (const Field& field : fields()) {
        if (const auto value = parseValue(field, text))
            valueText(field, *value);
    }
    const auto profile = parseProfile(text);
    if (!profile || !profile->errors().empty())
        return 0;
    inertSettings(profile->config);
    for (const Language language : {Language::C, Language::Python, Language::NetCdf4, Language::CSharp})
        exportCode(profile->config, language);
    if (!differences(parseProfile(profileText(profile->config)).value().config, profile->config).empty())
        std::abort();
    return 0;
}
