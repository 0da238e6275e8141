#include "model/base/text.h"
#include "model/cli/command.h"
#include "model/cli/output.h"
#include "model/hdf5/handle.h"
#include "model/hdf5/sample_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

std::vector<Command> sampleCommands()
{
    const auto file = std::make_shared<std::string>();
    const auto write = [file](OutputForm form) {
        hdf5::initialise();
        return hdf5::writeSample(*file).map([&] {
            if (form == OutputForm::Json)
                printJson({{"file", *file}});
            else
                fmt::print("Wrote {}\n", printable(*file));
            return ExitStatus::Fine;
        });
    };
    return {{"sample",
             "Write a sample file with deep B-trees to explore",
             "h5loupe-cli sample sample.h5",
             {{"FILE", "The file to create; it must not exist", file.get(), true}},
             write}};
}

} // namespace h5loupe::cli
