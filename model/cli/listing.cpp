#include "model/cli/listing.h"

#include "model/base/text.h"
#include "model/cli/output.h"

#include <fmt/format.h>

namespace h5loupe::cli
{
namespace
{

/// A listing of a damaged file is not the whole truth, and says so beside the output.
void warnOfErrors(const diagnosis::CheckedScan& scan)
{
    if (scan.hasChanged)
        printNote("the file changed while it was read, so these figures may be of different moments.");
    if (const std::uint64_t errors = countCauses(scan.findings, diagnosis::Severity::Error); errors > 0)
        printNote(fmt::format("the file has {}, so this may be incomplete; see h5loupe-cli check.",
                              countOf(errors, "error")));
}

} // namespace

Command listingCommand(const std::string& name, std::string summary, void (*print)(const ScannedFile&, OutputForm))
{
    const auto path = std::make_shared<std::string>();
    const auto list = [path, print](OutputForm form) {
        return openAndScan(*path).map([&](const ScannedFile& scanned) {
            print(scanned, form);
            warnOfErrors(scanned.scan);
            return ExitStatus::Fine;
        });
    };
    return {name, std::move(summary), "h5loupe-cli " + name + " run.h5", {fileParameter(*path)}, list};
}

} // namespace h5loupe::cli
