#include "model/cli/scanned_file.h"

#include "model/base/text.h"
#include "model/cli/output.h"
#include "model/diagnosis/shell_line.h"
#include "model/format/file/foreign_file.h"
#include "model/remote/open_named.h"
#include "model/system/allocator.h"

#include <fmt/format.h>

namespace h5loupe::cli
{
namespace
{

scan::OnProgress scanProgressOn(ProgressLine& line)
{
    return [&line](const scan::ScanProgress& progress) {
        line.show(fmt::format("Scanning: {:.0f}%, {} of {}", 100 * progress.fraction, formatCount(progress.objectsDone),
                              countOf(progress.objectsKnown, "object")));
    };
}

Result<std::shared_ptr<const format::File>> openOrPointToRescue(const std::string& path)
{
    return remote::openNamed(path).map_error([&](Error error) {
        if (format::mayHaveLostSuperblock(path))
            error.message +=
                " If it was an HDF5 file, a rescue looks for what is left: " + *shellLineOf(diagnosis::rescueOf(path));
        return error;
    });
}

} // namespace

diagnosis::CheckedScan scanWithProgress(const format::File& file)
{
    ProgressLine line;
    return *diagnosis::checkFile(file, {}, scanProgressOn(line));
}

Result<ScannedFile> openAndVerify(const std::string& path)
{
    system::keepHeapInLargePages();
    return openOrPointToRescue(path).map([](const auto& file) {
        ProgressLine line;
        return ScannedFile{
            file,
            *diagnosis::checkFileAndData(*file, {}, scanProgressOn(line), [&](const verify::DataProgress& progress) {
                line.show(fmt::format("Verifying: {:.0f}% of {}, at {}/s", 100 * progress.fraction(),
                                      formatBytes(progress.bytesKnown), formatBytes(progress.bytesPerSecond())));
            })};
    });
}

Result<ScannedFile> openAndScan(const std::string& path)
{
    system::keepHeapInLargePages();
    return openOrPointToRescue(path).map([](const auto& file) { return ScannedFile{file, scanWithProgress(*file)}; });
}

} // namespace h5loupe::cli
