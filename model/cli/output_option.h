#pragma once

#include "model/cli/command.h"
#include "model/output/output_file.h"

namespace h5loupe::cli
{

/// An argument or option that names a file to write, and its --force.
struct OutputOption {
    /// Empty if the option was not given.
    std::string path;
    bool isForced = false;

    Parameter forceParameter();

    /// Call one of these before the work, so that a refusal does not waste it.
    Result<output::OutputFile> prepare(output::Kind kind, std::vector<std::filesystem::path> inputs) const;
    Result<std::optional<output::OutputFile>> prepareIfGiven(output::Kind kind,
                                                             std::vector<std::filesystem::path> inputs) const;
};

} // namespace h5loupe::cli
