#include "model/cli/output_option.h"

namespace h5loupe::cli
{

Parameter OutputOption::forceParameter()
{
    return {"--force", "Let the saved file replace one of another kind; never an HDF5 file or an input", &isForced};
}

Result<output::OutputFile> OutputOption::prepare(output::Kind kind, std::vector<std::filesystem::path> inputs) const
{
    if (path == "-")
        return fail("This output is saved as a file, and cannot go to standard output. For a file named -, write ./-");
    output::OutputFile file(path, std::move(inputs), kind);
    if (isForced)
        file.allowReplacing();
    const Result<void> checked = file.check();
    if (checked)
        return file;
    const bool forceWouldHelp = file.inspect().has_value();
    return fail(checked.error().message +
                (forceWouldHelp ? " Choose another name, or add --force to replace it." : ""));
}

Result<std::optional<output::OutputFile>> OutputOption::prepareIfGiven(output::Kind kind,
                                                                       std::vector<std::filesystem::path> inputs) const
{
    if (path.empty())
        return std::nullopt;
    return prepare(kind, std::move(inputs));
}

} // namespace h5loupe::cli
