#pragma once

#include <filesystem>
#include <functional>

namespace h5loupe::hdf5
{

/// Creates a file, which must not exist yet, and appends to it as a SWMR writer: at full speed or, if it `tears`,
/// slowly, while it spoils one block after another for a moment. It stops after ten minutes or at 128 MiB.
/// `beat` is called once the file can be read, and then every second.
void runDemoWriter(const std::filesystem::path& path, bool tears, const std::function<void()>& beat);

} // namespace h5loupe::hdf5
