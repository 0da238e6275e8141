#pragma once

// This process, as a worker or a worker's client.

#include "model/system/descriptor.h"

#include <filesystem>

namespace h5loupe::system
{

/// Takes standard output for the caller alone; whatever else prints there now goes to standard error.
Descriptor takeStandardOutput();

/// Ends this process soon after its parent ends, even while libhdf5 is stuck.
void exitWithParent();
/// A file that the parent would have removed, and that this process then does in its place. Empty for none.
void removeIfOrphaned(std::filesystem::path file);

/// Makes a write to a child that has died an error instead of a signal.
void ignoreBrokenPipes();

/// HDF5_USE_FILE_LOCKING overrides the property list, and a reader's lock can make a writer fail.
void forbidFileLocking();

} // namespace h5loupe::system
