#pragma once

// Finding a place again in a file that has changed, where its address may now hold anything.

#include "model/scan/scan.h"
#include "model/session/location.h"

namespace h5loupe::session
{

struct Relocation {
    Location location;
    /// Set if the place is gone: a sentence that says so. `location` is then the nearest thing that is left.
    std::optional<format::Phrase> loss;
};

/// What can be relied on while looking.
struct Trust {
    /// A scan of the file as it is now, or null.
    const scan::Scan* scan = nullptr;
    /// The structure was met in the file as it is now, so only its owner's path is in doubt.
    bool isStructureFresh = false;
};

/// The path decides which object is meant. Without one, only the address can.
Relocation relocate(const format::File& file, Location location, const Trust& trust, const std::stop_token& stop);

} // namespace h5loupe::session
