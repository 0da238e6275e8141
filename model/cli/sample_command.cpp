#include "model/base/text.h"
#include "model/cli/commands.h"
#include "model/cli/output.h"
#include "model/client/fresh_worker.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

Command sampleCommand()
{
    const auto file = std::make_shared<std::string>();
    const auto kind = std::make_shared<std::string>("indexes");
    const auto write = [file, kind](OutputForm form) {
        const protocol::SampleRequest request{*file, *valueNamed(protocol::sampleKindNames, *kind)};
        return client::callFreshWorker(request).map([&](protocol::Nothing) {
            if (form == OutputForm::Json)
                printJson({{"file", *file}});
            else
                fmt::print("Wrote {}\n", printable(*file));
            return ExitStatus::Fine;
        });
    };
    return {"sample",
            "Write a sample file to explore: with deep B-trees, or healthy, slow, bloated or crashed",
            "h5loupe-cli sample sample.h5",
            {{"FILE", "The file to create; it must not exist", file.get(), true},
             {"--kind", "What it shows; indexes by default", kind.get(), false, allNamesIn(protocol::sampleKindNames)}},
            write};
}

} // namespace h5loupe::cli
