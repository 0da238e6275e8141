#include "model/system/atomic_file.h"

#include "model/base/text.h"
#include "model/system/hdf5_signature.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <random>
#include <unistd.h>

namespace h5loupe::system
{

Result<void> saveAtomically(const std::filesystem::path& path, std::string_view content)
{
    namespace fs = std::filesystem;
    const auto cannotSave = [&](std::string_view reason) {
        return fail(fmt::format("Cannot save {}: {}.", printable(path.string()), reason));
    };
    std::error_code error;
    const fs::path target = fs::weakly_canonical(path, error);
    if (error)
        return cannotSave(error.message());
    const fs::file_status old = fs::status(target, error);
    if (fs::exists(old)) {
        const auto existing = InputFile::open(target);
        if (!existing)
            return cannotSave("what is there now is not a readable file");
        if (findHdf5Signature(*existing))
            return cannotSave("it is an HDF5 file, and h5loupe never overwrites one");
    }

    const fs::path draft = target.parent_path() / fmt::format(".h5loupe-{:08x}", std::random_device()());
    const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.number() < 0)
        return cannotSave(std::strerror(errno));
    if (fs::exists(old))
        fs::permissions(draft, old.permissions(), error);
    if (file.writeAll(content) && ::fsync(file.number()) == 0 && ::rename(draft.c_str(), target.c_str()) == 0)
        return {};
    const std::string reason = std::strerror(errno);
    fs::remove(draft, error);
    return cannotSave(reason);
}

} // namespace h5loupe::system
